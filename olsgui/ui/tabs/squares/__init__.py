"""Why squares? A line to fit by eye, its errors, and a map of every other line."""
