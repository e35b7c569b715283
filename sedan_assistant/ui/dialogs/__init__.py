"""Windows that open beside a game. None is modal, so play goes on."""
