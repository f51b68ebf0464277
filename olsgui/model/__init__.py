"""Least squares on plain arrays. NumPy and scipy.special only."""

from olsgui.model.regression import LinearRegression
from olsgui.model.solve import DependentColumnsError

__all__ = ["DependentColumnsError", "LinearRegression"]
