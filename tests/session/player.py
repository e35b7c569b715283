"""Plays through a console, by choosing only from what its views offer."""

from sedan_assistant.session.console import Console
from sedan_assistant.views.blocks import RollShown, Row, Say, UnitList
from sedan_assistant.views.board import TileView
from sedan_assistant.views.commands import Give
from sedan_assistant.views.offers import Key, Menu, Offer
from sedan_assistant.views.pages.to_do import line_title
from sedan_assistant.views.seats import BOARD


def offers_in(view):
    """Every offer anywhere in a view, with one for each tile."""
    if isinstance(view, Offer):
        yield view
    elif isinstance(view, TileView):
        yield Offer(view.spoken, view.does, other=view.menu)
    elif isinstance(view, tuple):
        for part in view:
            yield from offers_in(part)


class Player:
    def __init__(self, session, name="", seat=BOARD):
        self.session, self.console, self.menu = session, Console(session, name, seat), None

    @property
    def view(self):
        return self.console.view()

    def offers(self):
        return [offer for offer in (self.menu.offers if self.menu else offers_in(self.view)) if offer and offer.does]

    def take(self, step):
        self.menu = None
        result = self.console.take(step)
        self.menu = result if isinstance(result, Menu) else None
        return result

    def choose(self, *names):
        """By the start of an offer's spoken name. A number is a tile's tag."""
        for name in names:
            start = f"{name}," if isinstance(name, int) else name
            found = [offer for offer in self.offers() if offer.spoken.startswith(start)]
            assert found, f"no “{name}” in {[offer.spoken for offer in self.offers()]}"
            result = self.take(min(found, key=lambda offer: len(offer.spoken)).does)
        return result

    def type(self, text):
        """Into the page's field."""
        entry = next(block.entry for block in self.view.page.blocks if isinstance(block, Row) and block.entry)
        return self.take(entry.given(text))

    def roll(self, command, *faces):
        """Sends a command, and gives these faces to the question that it is left waiting at."""
        update = self.take(command)
        for face in faces:
            update = self.take(Give(update.asked.id, (str(face),)))
        return update

    @property
    def to_do(self):
        """The titles of its lines."""
        scene = self.console.scene()
        return [line_title(scene, line) for line in scene.lines]

    def keys(self, characters):
        for character in characters:
            self.take(Key(character))

    @property
    def lit(self):
        """The tags, or else the names, of the firer and the target."""
        view = self.view
        marked = [
            (tile, view.marks[tile.unit]) for army in view.armies for tile in army.tiles if tile.unit in view.marks
        ]
        return [tile.tag or tile.name for role in ("firer", "target") for tile, mark in marked if getattr(mark, role)]

    def tile(self, which):
        return next(tile for army in self.view.armies for tile in army.tiles if which in (tile.tag, tile.name))

    @property
    def page(self):
        """All that it says."""

        def words(block):
            if isinstance(block, RollShown):
                return block.card.spoken if block.card else block.hint
            return block.text if isinstance(block, Say) else block.spoken if isinstance(block, UnitList) else ""

        return "\n".join(filter(None, map(words, self.view.page.blocks)))
