"""Each line that the Fit plot draws, against least squares worked afresh."""

from dataclasses import replace

import numpy as np
import pytest

from olsgui.document.choice import ModelChoice, Predictor, Scaling
from olsgui.document.fit import Fit
from olsgui.formats.examples import examples
from olsgui.ui.plots.canvas import Canvas
from tests.samples import shaped, typed

DASHED, SOLID = "DashLine", "SolidLine"
ROWS = 120


@pytest.fixture
def drawn(user, monkeypatch):
    """Paints the plot, and gives its curves by pen style and its bands."""

    def paint():
        found = {DASHED: [], SOLID: [], "band": []}
        with monkeypatch.context() as patch:
            patch.setattr(
                Canvas, "curve", lambda _, x, y, pen: found[pen.style().name].append((x, y))
            )
            patch.setattr(Canvas, "band", lambda _, *ends: found["band"].append(ends[:3]))
            user.plot.grab()
        return found

    return paint


def random_choice(random, table):
    *xs, y = table.columns
    predictors = []
    for column in (xs[i] for i in random.permutation(3)[: random.integers(1, 4)]):
        if column.name == "kind" or (column.name == "rooms" and random.random() < 0.5):
            predictors.append(Predictor(column.id, as_category=True))
        else:
            knot = 2.5 if random.random() < 0.4 else None
            predictors.append(
                Predictor(column.id, int(random.integers(1, 3)), random.random() < 0.3, knot)
            )
    pairs = [(predictors[0].column, p.column) for p in predictors[1:2] if random.random() < 0.4]
    intercept, log_y = random.random() < 0.75, random.random() < 0.3
    scaling = list(Scaling)[random.integers(3)]
    return ModelChoice(y.id, tuple(predictors), tuple(pairs), intercept, log_y, scaling)


def predictions(choice, data, at):
    """`data` and `at` hold numbers by column id, a category's among them."""

    def matrix(values):
        blocks = {}
        for p in choice.predictors:
            x = np.broadcast_to(values[p.column], count := max(map(np.size, values.values())))
            scale = np.log if p.log else np.asarray
            if p.as_category:
                blocks[p.column] = [x == level for level in np.unique(data[p.column])[1:]]
            else:
                blocks[p.column] = [scale(x) ** power for power in range(1, p.degree + 1)]
                blocks[p.column] += [np.maximum(scale(x) - scale(p.knot), 0)] if p.knot else []
        columns = [column for block in blocks.values() for column in block]
        columns += [u * v for a, b in choice.interactions for u in blocks[a] for v in blocks[b]]
        has_constant = choice.intercept or any(p.as_category for p in choice.predictors)
        return np.array(columns + [np.ones(count)] * has_constant, float).T

    y = np.log(data[choice.y]) if choice.log_y else data[choice.y]
    with np.errstate(all="ignore"):
        values = matrix(at) @ np.linalg.lstsq(matrix(data), y)[0]
        return np.exp(values) if choice.log_y else values


@pytest.mark.parametrize("seed", range(16))
def test_every_line_is_its_models_prediction(user, drawn, tmp_path, seed):
    random = np.random.default_rng(seed)
    area, rooms = random.uniform(1, 6, ROWS).round(2), random.integers(1, 6, ROWS)
    kind = random.integers(0, 3, ROWS)
    y = (5 + area + 0.3 * rooms**2 + kind + random.uniform(0, 3, ROWS)).round(2)
    document = typed({"area": area, "rooms": rooms, "kind": np.array(list("abc"))[kind], "y": y})
    ids = [column.id for column in document.table.columns]
    pinned, choice = (random_choice(random, document.table) for _ in range(2))
    workspace = user.workspace
    user.open(replace(document, choice=pinned))
    assert isinstance(workspace.outcome, Fit)
    workspace.set_view(pinned=workspace.fit, confidence_band=True)
    workspace.choose(choice)
    is_grouped = any(p.as_category for p in choice.predictors if p.column == ids[1])
    workspace.set_view(case={ids[0]: 3.3, ids[1]: "4" if is_grouped else 4.0, ids[2]: "b"})
    data = dict(zip(ids, (area, rooms, kind, y), strict=True))

    def check(along):
        now = {
            column.id: old
            for column, old in zip(workspace.document.table.columns, ids, strict=True)
        }
        workspace.set_view(plot_x=next(new for new, old in now.items() if old == along))
        user.settle()
        found, projection = drawn(), user.plot.projection
        group = projection.group and now[projection.group.column]
        levels = np.unique(data[group]) if group else [None]

        def expected(model, grid, level):
            at = {ids[0]: 3.3, ids[1]: 4, ids[2]: 1} | ({group: level} if group else {})
            if projection.x.is_category:
                grid = np.unique(data[along])[grid.round().astype(int)]
            elif model.predictor(along) and model.predictor(along).as_category:
                grid = grid.round()
            values = predictions(model, data, at | {along: grid})
            return projection.height(values)

        for model, style in ((choice, SOLID), (pinned, DASHED)):
            # The last dashed line leads to the predicted point.
            for level, (grid, heights) in zip(levels, found[style][: len(levels)], strict=True):
                known = ~np.isnan(grid)
                wanted = expected(model, grid[known], level)
                assert np.isfinite(wanted).sum() >= 2
                np.testing.assert_allclose(heights[known], wanted, rtol=1e-6, atol=1e-6)
                if known.all() and len(grid) == 2:  # drawn straight, so it must be
                    middle = expected(model, grid.mean(keepdims=True), level)
                    assert heights.mean() == pytest.approx(middle[0])
        assert len(found["band"]) >= len(levels)
        for index, (grid, low, high) in enumerate(found["band"]):
            is_curved = choice.log_y and not projection.is_log
            centre = np.sqrt(low * high) if is_curved else (low + high) / 2
            wanted = expected(choice, grid, levels[index if group else 0])
            shown = np.isfinite(centre) & (np.abs(high) < 1e6) & (np.abs(low) > 1e-100)
            np.testing.assert_allclose(centre[shown], wanted[shown], rtol=1e-6, atol=1e-6)

    for predictor in choice.predictors:
        check(predictor.column)
    assert user.window.files.save_to(tmp_path / "a.olslab")
    user.window.files.open(tmp_path / "a.olslab")
    check(choice.predictors[0].column)


COUNTS = {"X": [1, 0, 2, 0, 3, 1, 0, 1, 2, 0], "Y": [16, 9, 17, 12, 22, 13, 8, 15, 19, 11]}


def test_a_pinned_line_is_drawn_at_each_category(user, drawn):
    document = typed(COUNTS)
    user.open(document)
    user.press("Ctrl+K")
    user.workspace.choose(shaped(document, "X", as_category=True).choice)
    [(_, heights)] = drawn()[DASHED]
    assert heights[::3] == pytest.approx([10.2, 14.2, 18.2, 22.2])


def test_a_pin_is_not_drawn_at_a_category_that_it_never_saw(user, drawn):
    user.open(shaped(typed(COUNTS), "X", as_category=True))
    user.click_tick(4)
    user.press("Ctrl+K", "Ctrl+Z")
    [(_, heights)] = drawn()[DASHED]
    assert heights[::3] == pytest.approx([10, 44 / 3, 18, np.nan], nan_ok=True)


def test_galtons_line_comes_back_with_its_columns(user, drawn):
    user.window.files.open_example(next(e for e in examples() if "Galton" in e.title))
    user.pick("y", "parents")
    assert not drawn()[DASHED]
    user.press("Ctrl+Z")
    [(x, y)] = drawn()[DASHED]
    assert y == pytest.approx(x)
    user.press("Ctrl+Shift+Z")
    assert user.workspace.view.my_line is None
