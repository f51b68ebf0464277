"""Whether the model suits the data, in words: the checklist, its advice and its remedies."""
