"""Where a battle stands, in few words: for the strip, the cards and the players' screen."""

import re
from collections import Counter
from typing import NamedTuple, assert_never

from sedan_assistant.refusal import shorten
from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle.state import State, Task, TaskKind
from sedan_assistant.rules.cards.sequence import card_up, side_of_player, tied
from sedan_assistant.rules.cards.standard import supplement_only
from sedan_assistant.rules.cards.support import cancel_one_only
from sedan_assistant.rules.combat.break_point import broken
from sedan_assistant.rules.forces.terrain import FootCheck, barred_works, foot_check
from sedan_assistant.rules.pieces import SIDES, Card, DeckName, EffectKind, run_through
from sedan_assistant.rules.tables.model import Rulebook, Tables
from sedan_assistant.views import sentences
from sedan_assistant.views.wording import is_unnamed, length, stop

PRACTICE = "Practice: the numbers are made up, not the rules'"


class Chip(NamedTuple):
    text: str
    tone: str


class CardFace(NamedTuple):
    deck: DeckName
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


def effect_chips(state: State) -> list[Chip]:
    """Returns chips for the effects in force, and then for those that are yet to begin."""
    turn, effects = state.turn, state.not_over()
    # For each kind of effect that runs on into the next of its kind, the last turn that has a chip already.
    covered: dict[EffectKind, int] = {}
    counts: Counter[Chip] = Counter()
    for effect in sorted(effects, key=lambda e: (e.first > turn, not e.traits.joins, e.first if e.traits.joins else 0)):
        traits, ends = effect.traits, _ends(effect.first, effect.last, turn)
        if traits.joins:
            if effect.is_over(covered.get(effect.kind, 0) + 1):
                continue
            last = covered[effect.kind] = run_through(effects, effect.kind, max(effect.first, turn))
            ends = f"through turn {last}" if effect.first <= turn else _ends(effect.first, last, turn)
        elif traits.waits and effect.last is None and effect.first <= turn:
            ends = ""
        chip = Chip(traits.chip.format(text=effect.text.removesuffix("."), ends=ends).strip(), traits.tone)
        counts[chip] = 1 if traits.waits and cancel_one_only(state) else counts[chip] + 1
    return [Chip(f"{chip.text} (×{count})", chip.tone) if count > 1 else chip for chip, count in counts.items()]


def break_chips(tables: Tables, state: State) -> list[Chip]:
    sides = broken(tables.user.combat, state)
    return [Chip(f"{side.label} break point reached: {state.lost(side)} lost", "event") for side in sides]


def objective_chips(state: State) -> list[Chip]:
    return [
        Chip(f"{shorten(each.name, 28)}: {each.held_by.label if each.held_by else 'nobody'}", each.held_by or "")
        for each in state.outline.objectives
    ]


def turn_title(state: State) -> str:
    return f"Turn {state.turn} {of_turns(state)}".strip()


def of_turns(state: State) -> str:
    last = state.outline.last_turn
    return "" if not last else f"of {last}" if state.turn <= last else "(extra)"


def set_up_warnings(book: Rulebook, state: State) -> list[str]:
    # A scenario's lists were checked as it was written, with the stands that the board may not show.
    check = None if state.scenario else foot_check(state)
    short = check.short if check else 0
    warnings = (
        [f"Half of the French must be Foot: add {short} Foot, or drop {short} other{'s' if short > 1 else ''}"]
        if short
        else []
    )
    return warnings + works_warnings(book, state)


def works_warnings(book: Rulebook, state: State) -> list[str]:
    barred = dict.fromkeys((side, stand.kind) for side in SIDES for stand in barred_works(book, state, side))
    return [f"Set-up: {kind.label} not allowed to the {side.label} side" for side, kind in barred]


def art_of(card: Card) -> str:
    return "own" if card.is_own else "back" if card.key.startswith("seq") else card.key


def card_face(book: Rulebook, state: State, deck: DeckName) -> CardFace:
    band = sentences.DECK_NAMES[deck]
    if deck == DeckName.EVENT and supplement_only(state):
        band += " (supplement only)"
    if (shown := state.shown.get(deck)) is None:
        if deck.side:
            return CardFace(deck, band, f"{deck.side.label} support", f"Artillery: {book.artillery[deck.side]}")
        return CardFace(
            deck, band, "Random events", "The seven events for France 1940" if supplement_only(state) else ""
        )
    card, last = shown.card, shown.led_to[-1] if shown.led_to else None
    match last:
        case r.Sabotaged():
            note = sentences.sabotage_verdict(last)
        case r.TurnsRolled(effect=effect) | o.EffectSet(effect) if effect.traits.has_text:
            note = f"{stop(card.text) if card.text else ''} Lasts {sentences.span(effect)}.".strip()
        case r.TurnsRolled():
            note = sentences.lasting_text(last)
        case o.EffectSet(effect) if effect.traits.needs_last_turn:
            note = sentences.effect_text(effect)
        case r.AircraftRolled():
            bonus = f" + {last.bonus} = {last.total}" if last.bonus else ""
            note = f"Aircraft roll: {last.roll.total}{bonus}. {last.aircraft or 'See your aircraft table.'}"
        case o.StrikeCancelled() | o.CardSwapped() | o.FightersAlreadyUp():
            note = sentences.sentence(last)
        case o.EffectEnded():
            note = "Ended by the referee."
        case _:
            note = shown.detail or card_text(book, deck, card)
    struck, dim = isinstance(last, o.StrikeCancelled), shown.turn != state.turn
    if shown.id in state.taken_back:
        struck, note = True, "Taken back by the referee."
    return CardFace(deck, f"{band} · turn {shown.turn}", card.title, note, art_of(card), struck, dim)


def card_text(book: Rulebook, deck: DeckName, card: Card) -> str:
    if deck == DeckName.GERMAN and card.key == "air":
        return f"Roll at +{book.aircraft_bonus} for the type of aircraft."
    if deck.side and card.key == "artillery":
        return book.artillery[deck.side]
    return f"{card.text} Lasts {card.lasts} turns.".strip() if card.lasts else card.text


def scare_measure(book: Rulebook, inches: bool) -> str:
    radius = length(book.scare.radius_cm, inches)
    return f"Measure {radius} from the assaulted unit. It tests, and so does each French Foot and Artillery unit within that."


def scare_in_short(scare: r.ScareRolled) -> str:
    failed = sum(test.result != r.Test.HOLDS for test in scare.tests)
    return f"{failed} of {len(scare.tests)} {'fails' if failed == 1 else 'fail'}" if failed else "All hold"


def scare_edge(book: Rulebook, inches: bool) -> str:
    return f"Put each unit that panics {length(book.scare.edge_cm, inches)} from the French table edge."


def foot_text(check: FootCheck) -> str:
    if check.passes:
        return f"{check.foot} of {check.stands} are Foot: enough, since half must be."
    mend = f"Add {check.short} Foot, or drop {check.short} other{'s' if check.short > 1 else ''}."
    return f"{check.foot} of {check.stands} are Foot, and half must be. {mend}"


def task_reason(book: Rulebook, task: Task) -> str:
    """Words the rule that caused the task. Without it, players would take the question for a fault."""
    match task.kind:
        case TaskKind.AIRCRAFT:
            return f"An air strike was drawn. {card_text(book, DeckName(task.side), book.cards['air'])}"
        case TaskKind.SCARE:
            return "German armour has assaulted French Foot for the first time."
        case TaskKind.LINES | TaskKind.SABOTAGE | TaskKind.REMINDER:
            return card_text(book, DeckName.EVENT, task.card or book.cards[task.kind])
        case TaskKind.STRIKE:
            return "The card was drawn, and has had no target yet."
        case TaskKind.ASSAULT:
            return f"{task.names[0]} assaults {task.names[1]}. The Panzer Scare no longer holds it up."
        case _:
            assert_never(task.kind)


def sequence_title(book: Rulebook, state: State) -> str:
    """Returns the title of the Sequence card that is up, with the side's name in place of the player's number."""
    if (shown := card_up(state)) is None:
        return ""

    def side(found: re.Match[str]) -> str:
        named = side_of_player(state, int(found[1]))
        return f"{named.label} player" if named else found[0]

    card = shown.card
    plain = "A card of your master rules" if is_unnamed(card) else card.title
    title, own = re.sub(r"(?i)\bplayer ?([12])\b", side, plain), side_of_player(state, tied(book, card).player)
    return f"{own.label}: {title}" if own and title == plain else title
