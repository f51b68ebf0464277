"""Typing a formula: the field with its completions, and the editor of a formula column."""
