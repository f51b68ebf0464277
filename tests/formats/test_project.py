import json
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from olsgui.document import edits
from olsgui.document.cells import Cell
from olsgui.document.choice import Scaling
from olsgui.document.document import empty_document
from olsgui.formats.atomic import replacing
from olsgui.formats.project import ProjectError, load_project, save_project
from tests.samples import contents, shaped, typed


def awkward():
    document = typed(
        {
            '面积 "<b>"\n': [0.1 + 0.2, "1/3", "2.o", "", 5e-324],
            "=1+1": ["a", "b", "=cmd", "a", ""],
            "day": ["2024-01-01", "2024-02-29 13:30:05", "", "soon", "1900-01-01"],
            "y": ["007", "0.12345678901234567890", 3, 4, -1e300],
        },
        log_y=True,
        scaling=Scaling.Z,
    )
    first, second, *_ = document.table.columns
    document = shaped(shaped(document, first.name, degree=2, knot=0.1), "=1+1", baseline="b")
    document = replace(document, choice=document.choice.with_interaction(first.id, second.id))
    changes = [
        edits.SetIncluded(np.array([1]), False),
        edits.add_point(document.table, {first.id: Cell(2.0)}),
    ]
    return edits.Batch(changes).apply(document)[0]


@pytest.mark.parametrize("document", [awkward(), empty_document()])
def test_a_project_comes_back_bit_for_bit(document, tmp_path):
    save_project(document, tmp_path / "a.olslab")
    loaded = load_project(tmp_path / "a.olslab")
    assert contents(loaded) == contents(document)
    save_project(loaded, tmp_path / "b.olslab")
    assert (tmp_path / "a.olslab").read_bytes() == (tmp_path / "b.olslab").read_bytes()


def test_a_word_that_was_overwritten_is_not_saved(tmp_path):
    document = typed({"who": ["Confidential", "b"], "x": [1, 2], "y": [3, 4]})
    who = document.table.columns[0]
    cleared, _ = edits.clear_cells(who, np.array([0])).apply(document)
    save_project(cleared, tmp_path / "a.olslab")
    assert b"Confidential" not in (tmp_path / "a.olslab").read_bytes()
    assert contents(load_project(tmp_path / "a.olslab")) == contents(cleared)


def test_damage_is_refused_and_never_misread(tmp_path):
    path = tmp_path / "a.olslab"
    save_project(awkward(), path)
    whole, random, refused = path.read_bytes(), np.random.default_rng(0), 0
    for _ in range(400):
        damaged = bytearray(whole)
        damaged[random.integers(len(whole))] ^= 1 << random.integers(8)
        path.write_bytes(
            damaged[: random.integers(len(whole))] if random.random() < 0.2 else damaged
        )
        try:
            assert contents(load_project(path)) == contents(awkward())
        except ProjectError:
            refused += 1
    assert refused > 200


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"version": 99}, "saved by a newer OLS Lab"),
        ({"rows": 2}, "wrong length"),
        ({"rows": 10**9}, "more than 5,000,000 rows"),
        ({"model": {}}, "a part is missing"),
    ],
)
def test_a_refusal_gives_its_reason(change, reason, tmp_path):
    save_project(awkward(), tmp_path / "a.olslab")
    with (
        zipfile.ZipFile(tmp_path / "a.olslab") as old,
        zipfile.ZipFile(tmp_path / "b.olslab", "w") as new,
    ):
        for name in old.namelist():
            data = old.read(name)
            new.writestr(
                name, json.dumps(json.loads(data) | change) if name.endswith("json") else data
            )
    with pytest.raises(ProjectError, match=reason):
        load_project(tmp_path / "b.olslab")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "a.olslab"
    path.write_text("old")
    with pytest.raises(OSError, match="full"), replacing(path) as file:
        file.write(b"new")
        raise OSError("the disk is full")
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("a.olslab", "old")]
