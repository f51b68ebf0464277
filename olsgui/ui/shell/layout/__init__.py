"""The views of the toolbar: each is a layout of the same panels."""
