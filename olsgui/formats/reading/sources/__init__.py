"""Text, workbooks and files of statistics programs as sheets of raw cells."""
