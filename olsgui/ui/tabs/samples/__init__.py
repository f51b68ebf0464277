"""The Sampling tab: many samples from a known truth, and how their fits scatter."""
