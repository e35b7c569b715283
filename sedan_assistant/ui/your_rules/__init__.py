"""The window Your rules, in which the referee teaches the app all that our copy of the rules lacks."""
