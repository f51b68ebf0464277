"""The state that the panels share: document, fit, selection and undo. QtCore only."""
