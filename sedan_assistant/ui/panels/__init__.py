"""The parts of the battle window."""
