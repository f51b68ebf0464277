"""What a fit shows beyond its coefficients: checks, remedies, influence and comparison. No Qt."""
