"""Finding and replacing cells, and going to a column by its name."""
