"""Suggesting a model for the Ames sales, beside R's `step`."""

import os
from functools import partial
from pathlib import Path

from common import heading, line, output, shown, timed

from olsgui.analysis.suggestion import candidates, suggest
from olsgui.document.choice import ModelChoice
from olsgui.document.document import Document
from olsgui.document.fit import fit_in_floats
from olsgui.formats.reading import read_table

# `step` needs the same rows in every model, so it gets the complete rows of the fuller columns.
R = """
d <- read.csv("{path}", na.strings = "", stringsAsFactors = TRUE)[-(1:2)]
d <- droplevels(na.omit(d[colMeans(is.na(d)) < 0.02]))
all <- reformulate(setdiff(names(d), "SalePrice"))
cat(system.time(
  step(lm(log(SalePrice) ~ 1, d), all, direction = "forward", k = log(nrow(d)), trace = 0)
)[["elapsed"]])
"""


def report(folder: Path, seed: int) -> None:
    if not (data := os.environ.get("OLSGUI_REFERENCE_DATA")):
        print("OLSGUI_REFERENCE_DATA does not name the folder with real/AmesHousing.csv.")
        return
    path = Path(data, "real", "AmesHousing.csv")
    table = read_table(path).table
    work = partial(suggest, Document(table, ModelChoice()), table.columns[-1].id)
    ours, peer = timed(work), float(output("Rscript", "-e", R.format(path=path)))
    fit = fit_in_floats(Document(table, work().choice))
    heading("Work on Ames", "OLS Lab", "R's `step`", "Lead")
    line("Suggest a model, with its error", shown(ours), shown(peer), f"{peer / ours:.0f}×")
    line("List the candidates for that model", shown(timed(partial(candidates, fit))), "–", "–")
