"""The Residuals tab: its plots, its checklist and its influential rows."""
