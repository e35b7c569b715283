"""Where a battle stands, in few words: for the strip, the cards and the players' screen."""

from collections.abc import Iterable, Sequence
from itertools import islice

from sedan_assistant.journal import Journal
from sedan_assistant.records import frozen
from sedan_assistant.refusal import shorten
from sedan_assistant.reports import sentences
from sedan_assistant.reports.log import log_line
from sedan_assistant.reports.wording import length, listed, stop
from sedan_assistant.rules import outcomes as o
from sedan_assistant.rules.attack import Attack, Ranges
from sedan_assistant.rules.cards import SIDES, Card
from sedan_assistant.rules.corrections import Redraw, Reroll
from sedan_assistant.rules.decks import Draw
from sedan_assistant.rules.panzer_scare import PanzerScare
from sedan_assistant.rules.prompts import Prompt
from sedan_assistant.rules.random_events import cut_through
from sedan_assistant.rules.state import WORKS, Effect, State
from sedan_assistant.rules.tables import Rulebook
from sedan_assistant.rules.terrain import FootCheck, barred_works, foot_check
from sedan_assistant.rules.turns import RollCpts, halve, is_cut_off

_COMMAND_TITLES: dict[type, str] = {Attack: "Attack", PanzerScare: "Panzer Scare", Reroll: "Re-roll", RollCpts: "Cpts"}


@frozen
class Chip:
    text: str
    tone: str
    # Where it can be changed: effects, scare or forces.
    about: str = "effects"


@frozen
class CardFace:
    deck: str
    band: str
    title: str
    note: str = ""
    art: str = "back"
    struck: bool = False
    dim: bool = False


def _ends(first: int, last: int | None, turn: int) -> str:
    if first > turn:
        return f"from turn {first}" if last is None else f"on turn {last}" if first == last else f"turns {first}-{last}"
    return "until ended" if last is None else "this turn" if last == turn else f"through turn {last}"


def _effect_chip(effect: Effect, turn: int) -> Chip:
    ends = _ends(effect.first, effect.last, turn)
    if effect.kind == "fighters":
        limit = "" if effect.last is None and effect.first <= turn else f" {ends}"
        return Chip(f"Fighters: next air strike cancelled{limit}", "french")
    name = "Refugees: no French road bonus" if effect.kind == "refugees" else shorten(effect.text, 48) + ":"
    return Chip(f"{name} {ends}", "event")


def _points(state: State, rolled: o.Cpts) -> str:
    text = f"{rolled.side.capitalize()} {rolled.points}"
    if rolled.halved:
        return f"{text} (half of {rolled.roll.total})"
    # A cut that came after the roll, and covers this turn all the same.
    return f"{text}, now cut to {halve(rolled.points)}" if is_cut_off(state, rolled.side) else text


def chips(book: Rulebook, state: State) -> list[Chip]:
    effects, turn = state.not_over(), state.turn
    found, covered = [], turn - 1
    for cut in sorted((e for e in effects if e.kind == "lines"), key=lambda cut: cut.first):
        if cut.last is not None and cut.last > covered:
            covered = cut_through(effects, max(cut.first, turn))
            ends = f"through turn {covered}" if cut.first <= turn else _ends(cut.first, covered, turn)
            found.append(Chip(f"Lines cut: French Cpts halved {ends}", "event"))
    others = [_effect_chip(effect, turn) for effect in effects if effect.kind != "lines"]
    for chip in dict.fromkeys(others):
        found.append(chip if others.count(chip) == 1 else Chip(f"{chip.text} (×{others.count(chip)})", chip.tone))
    for side in SIDES:
        if stuck := [shorten(s.name, 24) for s in state.stands if s.status == "immobilised" and s.side == side]:
            found.append(Chip(f"Immobilised: {listed(stuck, 3)}", side))
    if rolled := [result for side in SIDES if (result := state.cpts_this_turn(side))]:
        found.append(Chip("Cpts: " + ", ".join(_points(state, result) for result in rolled), "go"))
    if turn == 1:
        found += [Chip(warning, "event", "forces") for warning in set_up_warnings(book, state)]
    found.append(Chip("Panzer Scare: spent" if state.scare_spent else "Panzer Scare: to come", "german", "scare"))
    return found


def set_up_warnings(book: Rulebook, state: State) -> list[str]:
    check = foot_check(state)
    warnings = [f"Set-up: {check.foot} French Foot, {check.needed} needed"] if check and not check.passes else []
    for side in SIDES:
        kinds = dict.fromkeys(WORKS[stand.kind] for stand in barred_works(book, state, side))
        warnings += [f"Set-up: {kind} not allowed to the {side.capitalize()} side" for kind in kinds]
    return warnings


def art_of(card: Card) -> str:
    return "own" if card.is_own else "back" if card.key.startswith("seq") else card.key


def card_face(book: Rulebook, state: State, deck: str) -> CardFace:
    band = deck.upper()
    if (shown := state.shown.get(deck)) is None:
        note = f"Artillery: {book.artillery[deck]}" if deck in SIDES else ""
        return CardFace(deck, band, "Support" if deck in SIDES else "Random events", note)
    draw, last = shown.draw, shown.led_to[-1] if shown.led_to else None
    card = draw.card
    match last:
        case o.Sabotaged():
            note = sentences.sabotage_verdict(last)
        case o.TurnsRolled(effect=effect) if effect.kind == "lines":
            note = sentences.lasting_text(last)
        case o.EffectSet(effect) if effect.kind == "lines":
            note = sentences.effect_text(effect)
        case o.TurnsRolled(effect=effect) | o.EffectSet(effect) if effect.kind == "reminder":
            note = f"{stop(card.text) if card.text else ''} Lasts {sentences.span(effect)}.".strip()
        case o.AircraftRolled():
            bonus = f" + {last.bonus} = {last.total}" if last.bonus else ""
            note = f"Aircraft roll: {last.roll.total}{bonus}. {last.aircraft or 'See your aircraft table.'}"
        case o.StrikeCancelled() | o.CardSwapped() | o.FightersAlreadyUp():
            note = sentences.sentence(last)
        case o.EffectEnded():
            note = "Ended by the referee."
        case _:
            note = draw.detail or card_text(book, deck, card)
    struck, dim = isinstance(last, o.StrikeCancelled), shown.turn != state.turn
    return CardFace(deck, f"{band} · turn {shown.turn}", card.title, note, art_of(card), struck, dim)


def card_text(book: Rulebook, deck: str, card: Card) -> str:
    if deck == "german" and card.key == "air":
        return f"Roll at +{book.aircraft_bonus} for the type of aircraft."
    if deck in SIDES and card.key == "artillery":
        return book.artillery[deck]
    return f"{card.text} Lasts {card.lasts} turns.".strip() if card.lasts else card.text


def scare_measure(book: Rulebook, inches: bool) -> str:
    radius = length(book.scare.radius_cm, inches)
    return f"Measure {radius} from the assaulted unit. It tests, and so does each French Foot and Artillery unit within that."


def scare_edge(book: Rulebook, inches: bool) -> str:
    return f"Put each unit that panics {length(book.scare.edge_cm, inches)} from the French table edge."


def range_measure(ranges: Ranges, inches: bool) -> str:
    limits = (("short up to", ranges.short), ("long beyond", ranges.long), ("at most", ranges.maximum))
    parts = [f"{words} {length(float(cm), inches)}" for words, cm in limits if cm is not None]
    return f"Measure to the target: {', '.join(parts)}." if parts else ""


def foot_text(check: FootCheck) -> str:
    if check.passes:
        return f"✓ {check.foot} of {check.stands} are Foot: enough."
    return f"⚠ {check.foot} of {check.stands} are Foot, and {check.needed} are needed."


def prompt_title(prompt: Prompt) -> str:
    if prompt.task:
        return f"{sentences.task_name(prompt.task)}, turn {prompt.task.turn}"
    command = prompt.attempt.command
    if isinstance(command, Draw | Redraw):
        return f"{sentences.DECK_NAMES[command.deck]} card"
    return _COMMAND_TITLES.get(type(command), "Dice")


def prompt_reason(book: Rulebook, prompt: Prompt) -> str:
    """The rule that caused it, or players would take it for a fault."""
    if (task := prompt.task) is None:
        return ""
    if task.kind == "aircraft":
        return f"An air strike was drawn. {card_text(book, task.target, book.cards['air'])}"
    if task.kind == "scare":
        return "German armour has assaulted French Foot for the first time."
    return card_text(book, "event", task.card or book.cards[task.kind])


def where_it_stood(book: Rulebook, journal: Journal[State], prompts: Sequence[Prompt]) -> str:
    def part(title: str, lines: Iterable[str]) -> str:
        return "\n•  ".join([title, *(shorten(line, 160) for line in lines)])

    state = journal.state
    parts = [f"It is turn {state.turn}.", part("In force:", (chip.text for chip in chips(book, state)))]
    parts += [part("Still to do:", map(prompt_title, prompts[:6]))] if prompts else []
    parts.append(part("Last actions, newest first:", (log_line(a).text for a in islice(journal.newest_first(), 4))))
    return "\n\n".join(parts)
