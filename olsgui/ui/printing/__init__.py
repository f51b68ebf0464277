"""Pages and pictures: the report, worksheets and exported plots."""
