"""Where the table is in a sheet: its names, its rows, and what is no data."""
