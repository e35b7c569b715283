"""What an import changes in the referee's tables, and what that does to their shots."""

from collections.abc import Iterator
from decimal import Decimal

from attrs import evolve

from sedan_assistant.refusal import shorten
from sedan_assistant.rules.combat.weapons import armament, defences_of, dice_of, ranges_of, rival_guns, suited
from sedan_assistant.rules.pieces import Kind, Side, Stand
from sedan_assistant.rules.tables.model import TABLES, OwnTables, TableRow, Tables, UserTables
from sedan_assistant.views.taught import taught_rules
from sedan_assistant.views.wording import counted, length, listed

UNARMED = "no weapon"
NOT_GIVEN = "not given"
EFFECTS = ("At a tank", "At Foot", "Defence", "Short up to", "Long beyond", "Max range")


def effect_of(tables: Tables, name: str) -> dict[str, str]:
    """Returns what a shot by or at this vehicle or gun uses, unless the referee chooses otherwise."""
    if not (found := tables.find(name)):
        return dict.fromkeys(EFFECTS, NOT_GIVEN)
    stand = Stand(0, Side.FRENCH, name, name, Kind.AFV if found[0] == "afv" else Kind.GUN)

    def fired_at(kind: Kind) -> str:
        """Words the weapon fired at `kind`. A type built with either of two guns lists both, the usual one first."""
        target, rivals = Stand(0, Side.GERMAN, "", "", kind), rival_guns(tables, evolve(stand, id=1))
        built = ([w for w in armament(tables, stand) if rivals.get(w, second) == second] for second in (False, True))
        weapons = dict.fromkeys(filter(None, (suited(tables, each, target) for each in built)))
        said = (
            f"{'≈' * (w.origin == 'estimated')}{dice_of(tables, w) or w.die}, {shorten(w.name, 30)}" for w in weapons
        )
        return " or ".join(said) or UNARMED

    def far(cm: Decimal | None) -> str:
        return NOT_GIVEN if cm is None else length(float(cm), inches=bool(cm and not cm % Decimal("1.27")))

    defence, ranges = " / ".join(str(each.value) for each in defences_of(tables, stand)), ranges_of(tables, stand)
    reach = map(far, (ranges.short, ranges.long, ranges.maximum))
    return dict(zip(EFFECTS, (fired_at(Kind.AFV), fired_at(Kind.FOOT), defence or NOT_GIVEN, *reach), strict=True))


def _cells(old: TableRow | None, new: TableRow) -> Iterator[tuple[str, str, str]]:
    """Yields each changed cell's heading, with the cell before and after. Removed estimates are left out."""
    before = old.cells if old else {}
    for column in {**new.cells, **before}:
        was, now = before.get(column), new.cells.get(column)
        if was != now and (now or (was and was.origin != "estimated")):
            yield column, str(was or ""), str(now or "")


def _said(what: str, was: str, now: str) -> str:
    return f"{what} {shorten(now, 200) or 'cleared'}" + (f" (was {shorten(was, 200)})" if was else "")


def row_change(before: Tables, after: Tables, table: str, name: str) -> str:
    old, new = before.by_key[table].find(name), after.by_key[table].find(name)
    if new is None or old is None:
        return "added" if new else "no change"
    results = [bool(now) for _, _, now in _cells(old, new)]
    counts = {"set": results.count(True), "cleared": results.count(False)}
    return ", ".join(f"{count} {how}" for how, count in counts.items() if count) or "no change"


def changes(before: Tables, after: Tables, only_lost: bool = False, shots: bool = True) -> list[str]:
    """Returns a line per changed row or value. `only_lost` keeps those that replace or clear the referee's own."""
    lines = []
    for key in TABLES:
        old, new, own = before.by_key[key], after.by_key[key], before.user.sheet(key).rows
        moved = [c for c in new.columns if c in old.columns and old.role(c) != new.role(c)]
        lines += [_said(f"The role of “{shorten(c)}”:", old.role(c).label, new.role(c).label) + "." for c in moved]
        for row in new.rows:
            cells = list(_cells(old.find(row.name), row))
            if cells and (not only_lost or any(column in own.get(row.name, {}) for column, _, _ in cells)):
                was, now = (effect_of(tables, row.name) if shots else {} for tables in (before, after))
                effects = [_said(f"{what}:", was[what], now[what]) for what in now if was[what] != now[what]]
                said = "; ".join(_said(f"“{shorten(column)}”", *texts) for column, *texts in cells)
                lines.append(". ".join([f"{shorten(row.name)}: {said}", *effects]) + ".")
    was, now = _other_values(before), _other_values(after)
    differ = (what for what in {**now, **was} if was.get(what) != now.get(what) and (what in was or not only_lost))
    return lines + [_said(f"{what}:", was.get(what, ""), now.get(what, "")) + "." for what in differ]


def _other_values(tables: Tables) -> dict[str, str]:
    user = tables.user
    return {
        **{tables.book.values[key].label: text for key, text in user.values.items()},
        **dict(taught_rules(user.combat)),
        **{
            f"The card “{shorten(each.card.title)}” in the {deck} deck": f"{each.count} × {each.card.text}"
            for deck, held in user.cards.items()
            for each in held
        },
    }


def scenario_note(own: OwnTables | None, practice: bool) -> str:
    if practice:
        return "These are the practice battle's made-up rules. A change here stays in this battle."
    said = "A change to what the scenario has set stays in this battle. Any other is kept for new games too."
    return said if own else ""


def club_contents(club: UserTables) -> str:
    afvs, guns = (len(club.sheet(key).rows) for key in TABLES)
    counts = {
        "vehicle": afvs,
        "gun": guns,
        "single value": len(club.values),
        "card": sum(map(len, club.cards.values())),
        "labelled column": sum(len(sheet.roles) for sheet in club.sheets.values()),
        "combat rule": len(list(taught_rules(club.combat))),
    }
    return f"It holds {listed(counted(count, what) for what, count in counts.items() if count) or 'nothing'}."
