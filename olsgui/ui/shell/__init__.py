"""The application and its window: menus, files and layout."""
