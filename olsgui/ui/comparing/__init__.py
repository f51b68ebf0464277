"""Named models: the strip that switches them, their comparison, and held-out rows."""
