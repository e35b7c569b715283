"""The pages of This battle: its title and objectives, the turn and effects, its options, and each deck's piles."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from attrs import evolve

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules import odds
from sedan_assistant.rules.battle.play import Command
from sedan_assistant.rules.battle.scenario import Objective
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.cards.decks import Reshuffle
from sedan_assistant.rules.cards.support import strikes_to_cancel
from sedan_assistant.rules.corrections.by_hand import EndEffect, MoveCard, SetEffect, SetScare, SetTurn
from sedan_assistant.rules.corrections.of_cards import Redraw
from sedan_assistant.rules.forces.roster import AddFrenchAfv
from sedan_assistant.rules.pieces import SIDES, DeckName, Effect, EffectKind, Pile, Side, traits_of
from sedan_assistant.rules.scenario.outline import SetOutline
from sedan_assistant.rules.turns import SetOption
from sedan_assistant.views.blocks import Listed, Panel, Row, Say
from sedan_assistant.views.board import MOST_ITEMS
from sedan_assistant.views.desk import Scene
from sedan_assistant.views.offers import Input, Menu, Offer, Open, Sign, TextEntry, Typed, Window
from sedan_assistant.views.screen import holder_offers
from sedan_assistant.views.sentences import DECK_NAMES, span
from sedan_assistant.views.situation import art_of
from sedan_assistant.views.wording import counted, percent, shown_title

TITLES = {"outline": "Title and objectives", "effects": "Turn and effects", "options": "Options"} | {
    str(deck): f"{name} pile" for deck, name in DECK_NAMES.items()
}


def notes(state: State) -> dict[str, str]:
    """Returns a short status for each page of This battle."""
    piles = {str(name): f"{len(deck.pile)} left" for name, deck in state.decks.items()}
    return {"outline": str(len(state.outline.objectives) or ""), "effects": f"turn {state.turn}", **piles}


def page(scene: Scene, key: str) -> list[Panel]:
    pages = {"outline": _outline, "effects": _effects, "options": _options}
    return list(pages[key](scene) if key in pages else _piles(scene, DeckName(key)))


def _field(name: str, key: str, value: object = "", hint: str = "", *offers: Offer, lead: str | None = None) -> Row:
    """`key` tells `typed_in` which value the field holds."""
    entry = TextEntry(
        name,
        hint,
        Typed(Input.NEW_IN_BATTLE if value is None else Input.IN_BATTLE, question=key),
        value=str(value or ""),
    )
    return Row(name, offers, lead=name if lead is None else lead, entry=entry)


def _number(text: str, what: str) -> int:
    if not (text.isdecimal() and len(text) < 9):
        raise Refusal(f"{what} is a whole number, not “{shorten(text)}”.")
    return int(text)


def typed_in(state: State, key: str, text: str) -> Command:
    """Returns the command for a field of these pages. Its key is a word, with the number of a row where it has one."""
    outline, (field, _, row) = state.outline, key.partition(" ")
    objectives = list(outline.objectives)
    match field:
        case "turn":
            return SetTurn(_number(text, "A turn"))
        case "reminder":
            old = next((each for each in state.effects if str(each.id) == row), None)
            return SetEffect(evolve(old, text=text) if old else Effect(0, EffectKind.REMINDER, state.turn, None, text))
        case "title":
            outline = evolve(outline, title=text)
        case "last":
            outline = evolve(outline, last_turn=_number(text, "The last turn") if text else None)
        case "player":
            outline = evolve(outline, players={**outline.players, Side(row): text})
        case "name" | "points" if int(row) < len(objectives):
            was = objectives[int(row)]
            objectives[int(row)] = (
                evolve(was, name=text) if field == "name" else evolve(was, points=_number(text or "0", "Its worth"))
            )
        case "objective":
            objectives.append(Objective(text, 1))
    return SetOutline(evolve(outline, objectives=tuple(objectives)))


def _outline(scene: Scene) -> Iterator[Panel]:
    outline = scene.state.outline
    players = (
        _field(f"{side.label} player", f"player {side}", outline.players.get(side, ""), "a name") for side in SIDES
    )
    title = _field("Title", "title", outline.title, "such as The bridge at Chaumont")
    yield Panel("", (title, _field("Last turn", "last", outline.last_turn or "", "none"), *players))
    for place, each in enumerate(outline.objectives):
        holders = holder_offers(place, each)
        others = outline.objectives[:place] + outline.objectives[place + 1 :]
        remove = Offer("Remove", SetOutline(evolve(outline, objectives=others)), name=f"Remove {each.name}")
        name = _field(f"Objective {place + 1}", f"name {place}", each.name, "", remove)
        points = _field(
            f"Points of objective {place + 1}", f"points {place}", each.points, "0", *holders, lead="Points"
        )
        yield Panel("Objectives" * (not place), (name, points))
    yield Panel("", (_field("Add an objective", "objective", None, "its name, then Enter"),))


def _effect(effect: Effect) -> Listed:
    def changed(label: str, first: int, last: int | None) -> Iterator[Offer]:
        if first >= 1 and (last is None or last >= first):
            yield Offer(label, SetEffect(evolve(effect, first=first, last=last)))

    first, last, name = effect.first, effect.last, shorten(effect.name, 60)
    turns = (
        *changed("Start a turn earlier", first - 1, last),
        *changed("Start a turn later", first + 1, last),
        *(changed("End a turn earlier", first, last - 1) if last else changed("Give it a last turn", first, first)),
        *(changed("End a turn later", first, last + 1) if last else ()),
        *(changed("No last turn", first, None) if last and not effect.traits.needs_last_turn else ()),
    )
    offers = (
        Offer("Change its turns", Menu("Its turns", turns), sign=Sign.MORE, name=f"Change the turns of {name}"),
        Offer("End it now", EndEffect(effect.id), name=f"End {name}"),
    )
    words = _field("Its words", f"reminder {effect.id}", effect.text) if effect.traits.has_text else None
    return Listed("", "", name, span(effect).capitalize(), words, offers)


def _effects(scene: Scene) -> Iterator[Panel]:
    state, turn = scene.state, scene.state.turn
    states = {False: "has not happened", True: "has happened"}
    scare = tuple(Offer(text, SetScare(spent), chosen=spent == state.scare_spent) for spent, text in states.items())
    logged = Say("Each change on this page is logged as a correction.", "muted")
    yield Panel("", (logged, _field("Turn", "turn", turn)))
    yield Panel("The Panzer Scare", (Row("Panzer Scare", scare),))
    if effects := state.not_over()[:MOST_ITEMS]:
        yield Panel("Effects", tuple(map(_effect, effects)))
    new = [
        Offer(f"+ {traits.name}", SetEffect(Effect(0, kind, turn, None if traits.waits else turn)))
        for kind in EffectKind
        if not (traits := traits_of(kind)).has_text
    ]
    if not state.has_roster(Side.FRENCH):
        types = [row.name for row in scene.tables.by_key["afv"].rows if row.side != Side.GERMAN][:MOST_ITEMS]
        menu = Menu("Which AFV", tuple(Offer(name, AddFrenchAfv(name, immobilised=True)) for name in types))
        new.append(Offer("+ An immobilised French AFV", menu, sign=Sign.MORE))
    yield Panel(
        "Add an effect",
        (Row("Add", tuple(new)), _field("A reminder", "reminder", None, "what to remember, then Enter")),
    )


def _options(scene: Scene) -> Iterator[Panel]:
    rows = (
        Row(
            option.label,
            tuple(
                Offer(
                    text,
                    SetOption(key, value),
                    chosen=scene.state.options[key] == value,
                    name=f"{option.label}: {text}",
                )
                for value, text in option.choices.items()
            ),
            lead=option.label,
        )
        for key, option in scene.tables.book.options.items()
    )
    yield Panel("", (Say("The first choice is the usual one. A change is logged.", "muted"), *rows))


def _piles(scene: Scene, name: DeckName) -> Iterator[Panel]:
    state, deck = scene.state, scene.state.decks[name]
    chances = odds.next_card(state, name) if scene.settings.odds else {}

    def cards(counts: Counter[str], label: str, to: Pile) -> Iterator[Listed]:
        for key, count in list(counts.items())[:200]:
            title, note = shown_title(deck.card(key)), counted(count, "card")
            if chances and to == Pile.DISCARDS:
                note += f" · {percent(chances.get(key, Fraction(0)))} to come next"
            move = Offer(label, MoveCard(name, key, to), name=f"{label}: {title}")
            yield Listed(name, art_of(deck.card(key)), shorten(title, 80), note, beside=(move,))

    offers = (
        *([Offer("Shuffle the discards back", Reshuffle(name))] if deck.discards else []),
        *([Offer("Redraw the last card", Redraw(name, state.shown[name].id))] if name in state.shown else []),
        Offer("Change the deck…", Open(Window.RULES, ("cards", name))),
    )
    yield Panel("", (Row("The deck", offers),))
    if name == DeckName.GERMAN and strikes_to_cancel(state):
        yield Panel("", (Say("French Fighters are up, and cancel the next air strike.", "bold"),))
    pile = Counter({card.key: deck.pile.count(card.key) for card in deck.cards if card.key in deck.pile})
    yield Panel(
        f"Draw pile: {counted(len(deck.pile), 'card')}, in no order", tuple(cards(pile, "Discard one", Pile.DISCARDS))
    )
    if deck.discards:
        yield Panel("Discards, newest first", tuple(cards(Counter(reversed(deck.discards)), "Put one back", Pile.DRAW)))
