"""Pointing out likely slips in the cells, and offering their mends."""
