"""Reading people's tables, army lists and scenarios from text and files."""
