"""The Fit tab: the points, the fitted line and its bands."""
