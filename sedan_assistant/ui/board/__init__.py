"""The parts of the battle window: two armies, the decks, and the shot between them."""
