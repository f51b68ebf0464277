"""The report: its sections, the dialog that chooses them, and its form for Word."""
