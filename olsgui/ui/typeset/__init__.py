"""Textbook mathematics: the nodes of the working laid out as boxes, for any QPainter."""
