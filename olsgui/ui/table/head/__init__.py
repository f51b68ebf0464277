"""What a column's head shows and opens: its chart, figures, groups and filter."""
