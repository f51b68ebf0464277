"""The caption of each change to the model that a failed check offers."""

from olsgui.analysis.remedies import ChangeKind, ModelChange
from olsgui.document.cells import Locale
from olsgui.document.fit.design import Design
from olsgui.explain.names import knot_text
from olsgui.explain.numbers import superscript
from olsgui.i18n import _


def change_label(change: ModelChange, design: Design, locale: Locale) -> str:
    name = " × ".join(variable.symbol for variable in change.variables)
    match change.kind:
        case ChangeKind.INTERCEPT:
            return _("Add the intercept")
        case ChangeKind.LOG:
            return _("Use ln({name})").format(name=name)
        case ChangeKind.NO_LOG:
            return _("Use plain {name}").format(name=name)
        case ChangeKind.BOTH_LOGS:
            return _("Use logs of both")
        case ChangeKind.INTERACTION:
            return _("Add {term}").format(term=name)
    (variable,) = change.variables
    predictor = change.choice.predictor(variable.column)
    assert predictor
    if change.kind is ChangeKind.BEND:
        assert predictor.knot is not None
        label = _("Bend at {value}") if len(design.variables) == 1 else _("Bend at {name} {value}")
        return label.format(name=name, value=knot_text(variable, predictor.knot, locale))
    label = _("Add {term}") if change.kind is ChangeKind.NEXT_POWER else _("Add up to {term}")
    base = f"ln({name})" if predictor.log else name
    return label.format(term=base + superscript(predictor.degree))
