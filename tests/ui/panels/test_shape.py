from olsgui.ui.panels.shape import shape_name
from tests.samples import typed


def test_no_baseline_is_named_where_every_group_has_a_coefficient(workspace):
    for intercept, name in [(True, "vs a"), (False, "groups")]:
        workspace.open(typed({"g": "aabb", "y": [1, 2, 4, 6]}, intercept=intercept))
        assert shape_name(workspace, workspace.document.choice.predictors[0]) == name
