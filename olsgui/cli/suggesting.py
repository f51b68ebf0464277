"""`olsgui fit --suggest`."""

from dataclasses import replace

from olsgui.analysis.accuracy import recorded_choice
from olsgui.analysis.suggestion import suggest
from olsgui.cli.errors import UsageError
from olsgui.document.choice import ModelChoice
from olsgui.document.document import Document
from olsgui.explain.modelling.candidates import nothing_found_text, skipped_text


def suggested(document: Document, y: int, must_log: bool) -> tuple[ModelChoice, list[str]]:
    """The model, which is the mean alone where nothing helps, and remarks on the search."""
    found, table = suggest(document, y, must_log=must_log), document.table
    if found.start is None:
        raise UsageError(nothing_found_text(found, table))
    if must_log:
        found = replace(found, choice=replace(found.choice, log_y=True))
    remarks = ["" if found.steps else nothing_found_text(found, table), skipped_text(found, table)]
    return recorded_choice(document, found), list(filter(None, remarks))
