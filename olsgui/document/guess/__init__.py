"""The first guess of y and x."""
