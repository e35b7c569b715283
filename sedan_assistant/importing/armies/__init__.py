"""Reading army lists."""
