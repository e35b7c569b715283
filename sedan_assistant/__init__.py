"""A referee's aid. docs/interface.md lists what is public; everything else may change."""

__version__ = "3.0.0"
