"""A game in play, with no Qt: the one way in for every command."""
