"""The endings of the files that can be opened as tables, known without loading the reader."""

TEXT_ENDINGS = (".csv", ".tsv", ".tab", ".txt", ".dat", ".data")
WORKBOOK_ENDINGS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
STATISTICAL_ENDINGS = (".dta", ".sav", ".zsav", ".por", ".sas7bdat", ".xpt")
TABLE_ENDINGS = TEXT_ENDINGS + WORKBOOK_ENDINGS + STATISTICAL_ENDINGS
