"""Which rows and columns the table shows, in what order, and how wide."""
