import numpy as np

from olsgui.document.cells import Cell
from olsgui.document.editing.edits import write_cells


def first_y_set(document, value):
    return write_cells(document.table, np.array([0]), {document.choice.y: [Cell(value)]})


def first_y(document):
    return document.table.columns[-1].values[0]
