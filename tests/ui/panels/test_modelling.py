"""Building a model by clicking, and what the Result and Predict panels then say."""

from PySide6.QtWidgets import QPushButton, QScrollArea

from tests.samples import exercise, five_houses, points, typed
from tests.user import wait_until

ROOMS = {
    "beds": [1, 2, 3, 2, 4],
    "baths": [1, 1, 2, 2, 2],
    "rooms": [2, 3, 5, 4, 6],
    "price": [100, 150, 230, 190, 280],
}


def predict(user, text):
    field = next(iter(user.window.predict.fields.values()))
    field.setFocus()
    field.selectAll()
    user.type(text)
    return user.window.predict


def test_the_baseline_is_shown_and_can_be_changed(user):
    user.open(
        typed(
            {
                "kind": ["flat", "flat", "house", "house", "cottage", "cottage"],
                "y": [100, 120, 200, 220, 150, 170],
            }
        )
    )
    user.pick("Shape of x 1", "Baseline", "flat")
    assert user.equation == "ŷ = 110 + 50·[kind = cottage] + 100·[kind = house]"
    assert "Baseline: kind = flat." in user.window.result.meaning.text()


def test_rare_groups_are_pooled_and_parted_again(user):
    user.open(typed({"kind": list("abbbccc"), "y": [4, 1, 2, 1, 7, 8, 9]}))
    apart = user.equation
    user.pick("Shape of x 1", "Count rare groups as the baseline", "Under 2 rows (1 group)")
    assert user.equation == "ŷ = 2 + 6·[kind = c]"
    assert "Baseline: kind = b (with 1 rare group)." in user.window.result.meaning.text()
    user.pick("Shape of x 1", "Count rare groups as the baseline", "Keep every group")
    user.pick("Shape of x 1", "Baseline", "a")
    assert user.equation == apart


def test_a_dependent_column_is_dropped_with_its_button(user):
    user.open(typed(ROOMS))
    assert user.window.result.problem.text().startswith("rooms = beds + baths")
    user.click(
        next(b for b in user.window.result.findChildren(QPushButton) if b.text() == "Drop rooms")
    )
    assert user.equation.endswith("·baths")


def test_a_curve_and_then_a_bend(user):
    user.open(points((1, 1), (2, 4), (3, 9), (4, 16)))
    user.pick("Shape of x 1", "Parabola")
    assert user.equation == "ŷ = x²"
    user.pick("Shape of x 1", "Straight")
    user.pick("Shape of x 1", "Bend")
    knot = user.window.model.control("Bend of x 1")
    knot.setFocus()
    knot.selectAll()
    user.type("2.5\n")
    assert user.equation == "ŷ = −2 + 3·x + 4·max(0, x − 2.5)"


def test_one_line_a_group(user):
    user.open(typed({"x": [1, 2, 1, 2], "g": list("aabb"), "y": [1, 2, 3, 6]}))
    user.pick("Shape of x 2", "One line a group")
    assert user.equation == "ŷ = x + 2·x·[g = b]"


def test_log_y_predicts_the_median_in_the_users_units(user):
    user.open(points((0, 100), (1, 110), (2, 121)))
    user.click(user.window.model.control("Logarithm of y"))
    panel = predict(user, "3")
    assert panel.answer.text() == "typical (median) y 133.100"
    assert panel.warning.text() == "This extrapolates: the data has x from 0 to 2."


def test_standardising_keeps_the_prediction(user):
    user.open(five_houses())
    panel = predict(user, "90")
    user.pick_from(user.window.model.options, "Standardise: centre")
    assert user.equation.startswith("price = 198 + ")
    assert panel.answer.text() == "price (10,000 CNY) 176.80"


def test_the_result_and_predict_say_what_their_figures_are(user):
    user.open(five_houses())
    assert user.window.result.equation.accessibleDescription().startswith("predicted price = ")
    # R: predict(lm(price ~ area), data.frame(area = 90), interval = "prediction")
    assert predict(user, "90").interval.text() == "95% prediction interval 161.88 to 191.73"


def test_a_new_document_starts_at_the_top_of_the_result(user):
    user.open(five_houses())
    result = user.window.result
    user.click(result.details.button)
    area = next(a for a in user.window.findChildren(QScrollArea) if a.widget() is result)
    wait_until(lambda: area.verticalScrollBar().maximum() > 200)
    area.verticalScrollBar().setValue(200)
    assert result.equation.visibleRegion().isEmpty()
    user.open(exercise())
    assert area.verticalScrollBar().value() == 0


def test_a_mistyped_case_gives_no_number(user):
    user.open(five_houses())
    panel = predict(user, "9o")
    assert (panel.answer.isVisible(), panel.warning.text()) == (False, "area must be a number.")


def test_choosing_x_as_y_swaps_them(user):
    user.open(exercise())
    user.pick("y", "x")
    assert user.equation == "x = −1 + y"


def test_names_stay_text(user):
    user.open(typed({"<b>a&b</b>": [2, 4, 6], "面积 <i>": [3, 5, 7]}))
    assert user.equation == "面积 <i> = 1 + <b>a&b</b>"
    assert "&lt;b&gt;a&amp;b" in user.plot.x_axis.labelText


def test_ames_from_open_to_a_prediction(user, reference_data):
    user.answering(reference_data / "real" / "AmesHousing.csv").choose("open")
    user.return_to_window()
    user.click(user.window.model.control("Logarithm of y"))
    user.pick("Add x", "Year Built")
    user.pick("Add x", "Neighborhood")
    assert user.equation.startswith("ln(SalePrice) = ")
    user.choose("layout.overview")
    panel = predict(user, "1500")
    # R: exp(predict(lm(log(SalePrice) ~ `Gr Liv Area` + `Year Built` + Neighborhood),
    #                1500, 1974, "NAmes", interval = "prediction"))
    assert panel.answer.text().endswith(" 163,980")
    assert panel.interval.text().endswith(" 112,086 to 239,900")
