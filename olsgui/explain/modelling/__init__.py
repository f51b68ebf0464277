"""The words and figures of the Model view."""
