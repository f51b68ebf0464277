from olsgui.document.editing.formulas import put_filter
from olsgui.document.filters import ConditionFilter
from olsgui.document.formula.parser import parse_condition
from tests.samples import typed


def test_a_paste_goes_into_a_typed_row_that_is_still_shown(user):
    user.open(typed({"x": [1, 2, 9], "y": [3, 5, 8]}))
    document = user.workspace.document
    condition = parse_condition("x < 5", document.table.columns, user.workspace.locale)
    user.workspace.apply("Filter", put_filter(document, ConditionFilter(condition)))
    user.click_cell(2, 0)
    user.type("7\t")
    user.choose("add_column")
    user.press("Return")
    user.paste("z\n10\n20\n70")
    assert [row[-1] for row in user.rows] == ["10", "20", "", "70"]
