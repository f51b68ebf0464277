"""What the coefficients mean, in words."""
