"""The widgets. They read the workspace and send it edits, and never call each other."""
