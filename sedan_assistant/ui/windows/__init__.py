"""Windows that open from the menus."""
