"""Changes to a document. Each returns the edit that undoes it."""
