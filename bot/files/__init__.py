"""The two kinds of file that people import and export: JSON and spreadsheets."""
