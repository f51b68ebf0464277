"""The immutable table, the choice of model, the edits to both, and their fit. No Qt."""
