"""Raw cells as numbers, dates or text."""
