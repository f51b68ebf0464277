"""The actions, and the menus and toolbar that are built from their declarations."""
