"""The questions that a prompt can put: a face, a card, or a die that the app has not been told."""

from collections.abc import Iterable

from sedan_assistant.refusal import shorten
from sedan_assistant.rules.battle.chance import TOTAL, NeedCard, NeedDie, NeedFace, NeedValues
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.cards.decks import next_pile
from sedan_assistant.rules.pieces import Card, DeckName
from sedan_assistant.rules.pieces.dice import possible_faces
from sedan_assistant.rules.prompts import Prompt
from sedan_assistant.views.blocks import Look, PageView, Row, Say
from sedan_assistant.views.commands import Back, Give, GiveDie, LetApp
from sedan_assistant.views.desk import Scene
from sedan_assistant.views.offers import Entry, Input, Offer, Typed
from sedan_assistant.views.wording import shown_title

_MOST_FACES = 21


def question(scene: Scene, prompt: Prompt) -> PageView | None:
    """None where the prompt asks none of these."""
    match prompt.need:
        case NeedFace():
            return _face(prompt, prompt.need)
        case NeedCard(deck):
            return _card(scene.state, prompt, deck)
        case NeedDie(firer):
            return _die(
                scene, prompt, f"Which die does {shorten(firer)} roll?", Offer("It has none", GiveDie(prompt.id, ""))
            )
        case NeedValues(keys):
            return _die(scene, prompt, f"{scene.tables.book.values[keys[0]].label}: what do your rules give?")
    return None


def _asking(prompt: Prompt, ask: Iterable[Say], answers: Row, entry: Entry, *others: Offer, more: str = "") -> PageView:
    ask, entry = tuple(ask), entry._replace(question=prompt)
    back = Offer("Back" if prompt.task or prompt.attempt.answers else "Cancel", Back(prompt.id))
    foot = Row("Other answers", (*([back] if prompt.begun else []), *others), entry=entry)
    spoken = " ".join([*(say.text for say in ask if say.role != "small"), more]).strip()
    return PageView((*ask, *([answers] if answers.offers else []), foot), (spoken,), answer=entry)


def face_question(need: NeedFace) -> str:
    if len(need.totals) > 1:
        asked = f"total of {need.count}d{need.sides}?"
    else:
        asked = f"die {need.index + 1} of {need.count}, a d{need.sides}?" if need.count > 1 else f"d{need.sides}?"
    return f"{shorten(need.purpose, 70)}: {asked}"


def _face(prompt: Prompt, need: NeedFace) -> PageView:
    values = {f"{TOTAL}{n}": n for n in need.totals} or {str(face): face for face in possible_faces(need.sides)}
    faces = (Offer(str(n), Give(prompt.id, (key,))) for key, n in values.items() if len(values) <= _MOST_FACES)
    given = [answer.value.removeprefix(TOTAL) for answer in prompt.attempt.answers if answer.value[-1:].isdigit()]
    hint = f"so far {' '.join(given[-5:])}" if given else "or type it"
    return _asking(
        prompt,
        [Say(face_question(need), "bold"), Say("Roll, and tap what you get.", "small", spare=True)],
        Row("Faces", tuple(faces), Look.KEYS),
        Entry("Faces from the table", hint, Typed(Input.FACES, prompt=prompt.id), gives_way=not prompt.begun),
        Offer("Let the app roll", LetApp(prompt.id)),
    )


def cards_on_offer(state: State, name: DeckName) -> list[Card]:
    """A printed card with no copies is still offered where the table could hold one."""
    deck = state.decks[name]
    return [card for card in deck.cards if deck.may_hold(card.key) or (name, card.key) != (DeckName.FRENCH, "air")]


def _card(state: State, prompt: Prompt, deck: DeckName) -> PageView:
    pile, offers = next_pile(state, deck), []
    for number, card in enumerate(cards_on_offer(state, deck), 1):
        gone = card.key not in pile and state.decks[deck].copies(card.key)
        left = "" if state.decks[deck].is_face_down else f", {pile.count(card.key) or 'none'} left"
        name = f"{number}. {shown_title(card)[:80]}{left}"
        offers.append(
            Offer(
                f"{number}. {shown_title(card)}", Give(prompt.id, (card.key,)), "none left" if gone else "", name=name
            )
        )
    complete = tuple(str(number) for number in range(10) if not 0 < number * 10 <= len(offers) and len(offers) < 100)
    return _asking(
        prompt,
        [Say("Which card was drawn?", "bold")],
        Row("Cards", tuple(offers), Look.LIST),
        Entry("Number of the card", "or its number", Typed(Input.CARD, prompt=prompt.id), complete=complete),
        Offer("Let the app draw", LetApp(prompt.id)),
        more=" ".join(f"{offer.label}." for offer in offers),
    )


def _die(scene: Scene, prompt: Prompt, ask: str, *others: Offer) -> PageView:
    """Our copy of the rules lacks these dice, so none is suggested."""
    entry = Entry("The die, or a roll", "or type it, as 2d6", Typed(Input.DIE, prompt=prompt.id), "d")
    dice = tuple(Offer(f"d{sides}", entry.given(f"d{sides}")) for sides in scene.tables.book.quick_dice)
    why = Say("Our copy of the rules does not say. The app asks once.", "muted", spare=True)
    return _asking(prompt, [Say(ask, "bold"), why], Row("Dice", dice, Look.KEYS), entry, *others)
