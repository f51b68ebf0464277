"""The views, in the toolbar's order. To add one, declare it here, and its panels in `panels.py`."""

from olsgui.document.opening import Layout, Tab
from olsgui.i18n import N_
from olsgui.ui.shell.layout.spec import LayoutSpec, PaneSpec, SplitSpec

OVERVIEW = LayoutSpec(
    id=Layout.OVERVIEW,
    title=N_("Overview"),
    tip=N_("The table, the plot, the result and the steps"),
    split=SplitSpec(
        "down",
        (
            SplitSpec(
                "across",
                (
                    PaneSpec(("table", "model"), 0.215, is_optional=True),
                    PaneSpec(("tabs",)),
                    PaneSpec(("result", "predict"), 0.245),
                ),
                setting="across",
            ),
            PaneSpec(("steps", "practice"), 0.335),
        ),
        setting="down",
    ),
    projected=SplitSpec(
        "down",
        (
            SplitSpec(
                "across",
                (
                    PaneSpec(("table", "model"), 0.24, is_optional=True, starts_hidden=True),
                    PaneSpec(("tabs",)),
                    PaneSpec(("result", "predict"), 0.33),
                ),
            ),
            PaneSpec(("steps", "practice"), 0.55),
        ),
    ),
)
DATA = LayoutSpec(
    id=Layout.DATA,
    title=N_("Data"),
    tip=N_("The table, large, with a small plot and the equation"),
    split=SplitSpec(
        "across",
        (
            PaneSpec(("table",)),
            SplitSpec(
                "down",
                (PaneSpec(("tabs",), 0.4), PaneSpec(("result", "model"))),
                0.24,
                setting="data_down",
            ),
        ),
        setting="data_across",
    ),
    projected=SplitSpec(
        "across",
        (
            PaneSpec(("table",)),
            SplitSpec("down", (PaneSpec(("tabs",), 0.38), PaneSpec(("result",))), 0.33),
        ),
    ),
    tabs=(Tab.FIT,),
    focus="table",
)
_COLUMNS = PaneSpec(("columns",), 0.205)
MODEL = LayoutSpec(
    id=Layout.MODEL,
    title=N_("Model"),
    tip=N_("Choose the columns, and read every coefficient with its test"),
    split=SplitSpec(
        "across",
        (
            _COLUMNS,
            SplitSpec(
                "down",
                (PaneSpec(("summary", "pairs"), 0.54), PaneSpec(("tabs",))),
                setting="model_down",
            ),
        ),
        setting="model_across",
    ),
    crowded=SplitSpec(
        "across",
        (_COLUMNS, PaneSpec(("summary", "pairs")), PaneSpec(("tabs",), 0.235)),
        setting="model_crowded",
    ),
    tabs=(Tab.FIT, Tab.RESIDUALS),
    focus="columns",
)
PREDICT = LayoutSpec(
    id=Layout.PREDICT,
    title=N_("Predict"),
    tip=N_("One case: its estimate and range, why, and the most similar rows"),
    split=SplitSpec(
        "across",
        (
            PaneSpec(("case",), 0.225),
            SplitSpec(
                "down",
                (
                    SplitSpec(
                        "across",
                        (PaneSpec(("estimate",)), PaneSpec(("reasons",), 0.32)),
                        setting="predict_reasons",
                    ),
                    PaneSpec(("comparables",), 0.33),
                ),
                setting="predict_down",
            ),
        ),
        setting="predict_across",
    ),
    tabs=(Tab.FIT,),
    focus="case",
)
LAYOUTS = {layout.id: layout for layout in (OVERVIEW, DATA, MODEL, PREDICT)}
