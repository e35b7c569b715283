"""Decides who sees what, and builds the views and sentences from what each viewer may see."""
