"""People's tables and lists, read into rows."""
