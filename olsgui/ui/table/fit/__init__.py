"""The columns that the fit adds to the table."""
