"""The Steps panel."""
