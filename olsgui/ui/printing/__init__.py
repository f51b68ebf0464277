"""Pages and pictures: the handout, worksheets and exported plots."""
