import re
from collections.abc import Iterable
from fractions import Fraction

from sedan_assistant.rules.pieces import Card, Roll, signed


def listed(items: Iterable[object], most: int = 12) -> str:
    texts = list(map(str, items))
    if len(texts) > most:
        texts[most:] = [f"{len(texts) - most} more"]
    if len(texts) < 2:
        return "".join(texts)
    return f"{', '.join(texts[:-1])} and {texts[-1]}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def stop(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…")) else text + "."


def percent(chance: Fraction) -> str:
    """Formats a chance as a percentage. Only a certainty reads 100%, and only an impossibility 0%."""
    ways, of = chance.as_integer_ratio()
    rounded = (200 * ways + of) // (2 * of)
    if 0 < ways < of and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


def is_unnamed(card: Card) -> bool:
    return card.key.startswith("seq") and card.title == f"Your card {card.key.removeprefix('seq')}"


def shown_title(card: Card) -> str:
    """Returns a card's title for display. The stored title stays, since saved games and scenarios identify it so."""
    return f"Card {card.key.removeprefix('seq')} (no title yet)" if is_unnamed(card) else card.title


def length(cm: float, inches: bool) -> str:
    return f"{cm:g} cm ({cm / 2.54:.1f} in)" if inches else f"{cm:g} cm"


def sum_text(roll: Roll, *modifiers: int) -> str:
    """Returns a sum such as “3 + 4 − 1 = 6”, short enough for large type."""
    faces = roll.faces if 0 < len(roll.faces) < 4 else [roll.total - roll.plus]
    terms = [*faces, *filter(None, (roll.plus, *modifiers))]
    total = f" = {roll.total + sum(modifiers)}" if len(terms) > 1 else ""
    return (" + ".join(map(str, terms)).replace("+ -", "- ") + total).replace("-", "−")


def working(roll: Roll, *modifiers: int, estimated: bool = False) -> str:
    """Returns a working such as “2d6+1 shows 3 + 4, +1 = 8”."""
    faces = " + ".join(map(str, roll.faces or [roll.together]))
    extras = "".join(f", {signed(extra)}" for extra in (roll.plus, *modifiers) if extra)
    total = f" = {roll.total + sum(modifiers)}".replace("-", "−") if extras or len(roll.faces) > 1 else ""
    dice = f"≈{roll.dice}" if estimated else str(roll.dice)
    where = " at the table" if roll.real else ""
    return f"{dice}{where} shows {faces}{extras}{total}"


def at_place(where: str) -> str:
    """Puts “at” before a place, unless it begins with a preposition, as “behind the mill” does."""
    placing = r"(?i)(along|among|around|at|behind|beside|between|beyond|by|from|in|inside|near|on|under) "
    return where if re.match(placing, where) else f"at {where}"
