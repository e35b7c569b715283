"""The Dyle Plan window."""
