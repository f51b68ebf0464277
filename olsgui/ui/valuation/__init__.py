"""The Predict view: the case, its estimate and profiles, why, and the comparable rows."""
