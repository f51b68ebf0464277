"""The Model view: the list of columns, Suggest, the coefficients and the correlations."""
