"""Events, fights and sheets, put into words and pictures."""
