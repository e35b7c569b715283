"""What a table cell means, however it was typed."""

import re
from decimal import Decimal
from functools import lru_cache

from sedan_assistant.refusal import Refusal, one_line, shorten
from sedan_assistant.rules.pieces import parse_dice

HMG = "HMG"
NO_WEAPON = "none"
MAX_DEFENCE = 999
MAX_FACINGS = 6
_PLAIN_DIGITS = str.maketrans("−０１２３４５６７８９．，", "-0123456789.,")
_IN_CM = {"cm": Decimal(1), "mm": Decimal("0.1"), "in": Decimal("2.54")}
_DASH = re.compile(r"[-–—−]+|n/?a|none|nil|null|#n/a", re.I)
_DIE_LIKE = re.compile(r"[0-9]*\s?d\s?[0-9]\S*(?:\s*[/+]\s*\S*)*|hmg(?:\s*/.*)?", re.I)


def is_dash(text: str) -> bool:
    return bool(_DASH.fullmatch(text))


def looks_like_dice(text: str) -> bool:
    return len(text) < 60 and "//" not in text and bool(_DIE_LIKE.fullmatch(text))


@lru_cache(maxsize=1024)
def weapons_in(text: str) -> tuple[str, ...]:
    """The choices in a cell such as `D6 / hmg`, or none where it holds something else."""
    choices = []
    # A star points to a footnote.
    for part in re.split(r"/|\bor\b", text.replace("*", ""), flags=re.I):
        word = part.strip().upper()
        try:
            if not is_dash(word):
                choices.append(HMG if word in (HMG, "MG") else str(parse_dice(word)))
        except Refusal:
            return ()
    return tuple(choices)


def dice_cell(text: str) -> str:
    if not (choices := weapons_in(text)):
        raise Refusal(f"“{shorten(text)}” is not a die. Write it like d6, 2d6+1 or d6/HMG.")
    return "/".join(choices) + "*" * text.count("*")


def defences_in(text: str) -> tuple[str, ...]:
    """The numbers and rolls to choose from in a cell such as `4/3` or `D8 / d6`, or none where it holds something else."""
    choices = []
    for part in map(str.strip, text.replace("*", "").split("/", MAX_FACINGS)):
        if (number := number_in(part)) is not None and not is_ambiguous_number(part):
            if not 0 <= number <= MAX_DEFENCE or number % 1:
                return ()
            choices.append(str(int(number)))
        elif not is_dash(part):
            try:
                choices.append(str(parse_dice(part)))
            except Refusal:
                return ()
    return tuple(choices) if text.count("/") < MAX_FACINGS else ()


def defence_cell(text: str) -> str:
    if not (choices := defences_in(text)):
        raise Refusal(
            f"“{shorten(text)}” is not a defence. Write a whole number up to {MAX_DEFENCE}, a die such as d6, "
            f"or a choice of up to {MAX_FACINGS} such as 4/3."
        )
    return "/".join(choices) + "*" * text.count("*")


def is_ambiguous_number(text: str) -> bool:
    """Whether a number such as 1,234 could have either a thousands comma or a decimal comma."""
    return bool(re.fullmatch(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}", text))


def number_in(text: str) -> Decimal | None:
    text = text.translate(_PLAIN_DIGITS)
    if len(text) > 24:
        return None
    if grouped := re.fullmatch(r"([+-]?[1-9][0-9]{0,2}(?:[ '’][0-9]{3})+)([.,][0-9]+)?", text):
        text = re.sub("[ '’]", "", grouped[0])
    elif re.fullmatch(r"[+-]?[1-9][0-9]{0,2}((,[0-9]{3})+\.[0-9]+|(,[0-9]{3}){2,})", text):
        text = text.replace(",", "")
    elif re.fullmatch(r"[+-]?[1-9][0-9]{0,2}((\.[0-9]{3})+,[0-9]+|(\.[0-9]{3}){2,})", text):
        text = text.replace(".", "")
    if not re.fullmatch(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-][0-9]{1,2})?", text):
        return None
    return Decimal(text.replace(",", "."))


def plain_cell(text: str) -> str:
    """Normalises a cell that holds no dice, or raises Refusal if its number is ambiguous."""
    text = one_line(text)
    if is_ambiguous_number(text):
        whole, decimal = text.replace(",", ""), text.replace(",", ".")
        raise Refusal(f"“{text}” could be {whole} or {decimal}. Write the one that you mean.")
    if (number := number_in(text)) is not None:
        return f"{number.normalize() + 0:f}"
    return "" if is_dash(text) else text


@lru_cache(maxsize=1024)
def distance_in(text: str, unit: str = "") -> Decimal | None:
    """Centimetres from `12,5`, `30 cm` or `6 in`. A bare number is in `unit`, or else in cm."""
    found = re.fullmatch(r"(.*?)\s*(?:([cm]m)|(ins?\.?|inch|inches|[\"”″]|''))?", text.strip().lower()[:40], re.S)
    number = number_in(found[1]) if found else None
    if found is None or number is None or number < 0:
        return None
    return number * _IN_CM["in" if found[3] else found[2] or unit or "cm"]
