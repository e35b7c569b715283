"""The habits of printed tables: footnote marks, ditto marks, and ways of writing a weapon."""

import re

from sedan_assistant.rules.tables.cells import HMG, NO_WEAPON, weapons_in

ESTIMATE = "≈"
_DITTO = re.compile(r"[-–]? ?(?:[\"“”„″〃»]|''|’’) ?[-–]?|ditto|idem|id\.|do\.|dito|dto\.?|same|as above", re.I)
_FOOTNOTE = re.compile(r" ?(?:[†‡§¶⁰¹²³⁴-⁹ᵃᵇᶜᵈ⁽⁾]{1,4}|\[\^?(?:[0-9]{1,2}|[a-z])(?:, ?[0-9]{1,2})*\])(?=$| ?/)")
_MACHINE_GUNS = re.compile(
    r"(?:[1-9] ?[x×]? ?|twin |co-?ax(?:ial)? )?(?:[hlm]?mgs?|machine[- ]?guns?|mitrailleuses?)(?: ?[x×] ?[1-9])?", re.I
)
_UNARMED = re.compile(r"unarmed|no (?:weapons?|guns?)|sans armes?|non armée?|aucune?|unbewaffnet|keine?", re.I)
_HAS_WEAPON = re.compile(r"d ?[0-9]|w(?:4|6|8|10|12|20)\b|mg|machine|mitrailleuse", re.I)
_TWO_DICE = re.compile(r"[0-9]*d[0-9]+(?:\+[0-9]*d[0-9]+)+")
_MISTYPED_DIE = re.compile(r"[0-9]*d[0-9]+[a-z]?(?: ?[-+] ?[0-9]*)?", re.I)


def is_ditto(cell: str) -> bool:
    return bool(_DITTO.fullmatch(cell))


def without_footnote(cell: str) -> str:
    """Removes a cell's footnote mark. A star stays, since a die or a defence can carry one."""
    return (_FOOTNOTE.sub("", cell) or cell) if len(cell) < 80 else cell


def unguarded(cell: str) -> str:
    """Undo the ways in which text is kept from becoming a formula."""
    if not cell.startswith(("=", "'")):
        return cell
    if quoted := re.fullmatch(r'="([^"]*)"', cell):
        return quoted[1]
    return cell[1:] if re.match(r"'+[=+\-@]", cell) else cell


def plain_weapon(cell: str) -> str:
    """Rewrites a weapon such as `W6 + 2xLMG` as `d6/HMG`. Any other cell is returned unchanged."""
    if len(cell) > 60:
        return cell
    if _UNARMED.fullmatch(cell):
        return NO_WEAPON
    if not _HAS_WEAPON.search(cell) or weapons_in(cell):
        return cell
    parts = re.split(r"[/&;,]|\b(?:or|and|ou|et|oder|und)\b|\+(?= ?(?:[1-9] ?[x×]? ?)?[a-z]{2})", cell, flags=re.I)
    parts = [HMG if _MACHINE_GUNS.fullmatch(part) else part for part in map(str.strip, parts)]
    plain = re.sub(r"(?i)(?<![a-z])w(?=(?:4|6|8|10|12|20)\b)", "d", "/".join(parts))
    return plain if weapons_in(plain) else cell


def is_mistyped_die(cell: str) -> bool:
    """Whether a cell has a slip such as d7x. An odd cell such as d6(d4) may be meant, so it does not count."""
    parts = map(str.strip, cell.split("/"))
    return any(_MISTYPED_DIE.fullmatch(part) and not weapons_in(part) for part in parts)


def may_be_two_guns(cell: str) -> bool:
    """Whether a stored weapon cell such as d8+d6 could mean either one roll or two guns."""
    return any(_TWO_DICE.fullmatch(choice) for choice in weapons_in(cell)) and bool(re.search(r"\+ ?[0-9]*[dD]", cell))


def as_two_guns(cell: str) -> str:
    return re.sub(r" ?\+ ?(?=[0-9]*[dD])", "/", cell)
