"""What a roll can ask for: a face, a card, or a die that the app has not been told."""

from collections.abc import Iterable

from sedan_assistant.refusal import shorten
from sedan_assistant.rules.battle.chance import TOTAL, NeedCard, NeedDie, NeedFace
from sedan_assistant.rules.battle.state import State, TaskKind
from sedan_assistant.rules.cards.decks import next_pile
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.forces.hiding import Reveal
from sedan_assistant.rules.pieces.dice import possible_faces
from sedan_assistant.rules.questions import Question
from sedan_assistant.rules.tables.answers import VALUES
from sedan_assistant.views.blocks import Look, PageView, Row, Say
from sedan_assistant.views.commands import Back, Give, GiveDie, LetApp
from sedan_assistant.views.desk import Scene
from sedan_assistant.views.offers import NOTHING, Input, Offer, Several, TextEntry, Typed
from sedan_assistant.views.pages.asked_once import change_offer, die_question, quick_dice
from sedan_assistant.views.seats import knows_of
from sedan_assistant.views.wording import shown_title

_MOST_FACES = 21


def roll_page(scene: Scene, question: Question) -> PageView:
    match need := question.need:
        case NeedFace() | NeedDie() if not knows_of(scene.state, question):
            ask = [Say("The size of the die would give a hidden stand away. Reveal the stand first.", "bold")]
            reveal = Offer("Reveal it", Reveal(tuple(question.attempt.command.names)), tone="go")
            rolls = [Offer("Let the app roll", LetApp(question.id))] if isinstance(need, NeedFace) else []
            return PageView((*ask, Row("Other answers", (*_back(question), *rolls, reveal))), (ask[0].text,))
        case NeedFace():
            return _face(question, need)
        case NeedCard():
            return _card(scene.state, question, need)
        case NeedDie(part, name):
            entry = TextEntry("The die, or a roll", "or type it, as 2d6", Typed(Input.DIE, question=question.id), "d")
            why = Say("Our copy of the rules does not say. The app asks once.", "muted", spare=True)
            none = [] if part == VALUES else [Offer("It has none", GiveDie(question.id, ""))]
            ask = [Say(die_question(scene.tables, part, name), "bold"), why]
            return _asking(question, ask, quick_dice(scene.tables, entry), entry, *none)
    ready = Say("The app now has all that it needs for this roll.", "bold")
    finish = Offer("Let the app finish it", LetApp(question.id), tone="go")
    return PageView((ready, Row("Other answers", (*_back(question), finish))), (ready.text, finish.label))


def _back(question: Question) -> list[Offer]:
    goes_back = question.task or question.attempt.answers or question.attempt.told
    return [Offer("Back" if goes_back else "Cancel", Back(question.id))] if question.begun else []


def _asking(
    question: Question, ask: Iterable[Say], answers: Row, entry: TextEntry, *others: Offer, more: str = ""
) -> PageView:
    ask, entry = tuple(ask), entry._replace(question=question)
    foot = Row("Other answers", (*_back(question), *others), entry=entry)
    spoken = " ".join([*(say.text for say in ask if say.role != "small"), more]).strip()
    return PageView((*ask, *([answers] if answers.offers else []), foot), (spoken,), answer=entry)


def face_question(need: NeedFace) -> str:
    if len(need.totals) > 1:
        asked = f"total of {need.of}d{need.sides}?"
    else:
        asked = (
            f"die {need.number + 1} of {need.of}, a d{need.sides}?"
            if need.of > 1
            else f"what does the d{need.sides} show?"
        )
    return f"{shorten(need.purpose, 70)}: {asked}"


def other_die(scene: Scene, question: Question) -> list[Offer]:
    """Offers to change a remembered die while its roll has no face yet. Taking the offer abandons the roll."""
    attempt, need, aircraft = question.attempt, question.need, question.task and question.task.kind == TaskKind.AIRCRAFT
    if not isinstance(need, NeedFace) or attempt.answers or not (aircraft or isinstance(attempt.command, RollCpts)):
        return []
    offer = change_offer(scene.tables, VALUES, "aircraft_die" if aircraft else f"{need.subject}_cpts")
    steps = (Back(question.id) if question.begun else NOTHING, offer.does or NOTHING)
    return [] if attempt.told else [Offer("Wrong die?", Several(steps), name=offer.label)]


def _face(question: Question, need: NeedFace) -> PageView:
    values = {f"{TOTAL}{n}": n for n in need.totals} or {str(face): face for face in possible_faces(need.sides)}
    faces = (Offer(str(n), Give(question.id, (key,))) for key, n in values.items() if len(values) <= _MOST_FACES)
    given = [answer.value.removeprefix(TOTAL) for answer in question.attempt.answers if answer.value[-1:].isdigit()]
    hint = f"so far {' '.join(given[-5:])}" if given else "or type it"
    return _asking(
        question,
        [Say(face_question(need), "bold"), Say("Roll, and tap what you get.", "small", spare=True)],
        Row("Faces", tuple(faces), Look.KEYS),
        TextEntry("Faces from the table", hint, Typed(Input.FACES, question=question.id), gives_way=not question.begun),
        Offer("Let the app roll", LetApp(question.id)),
    )


def _card(state: State, question: Question, need: NeedCard) -> PageView:
    deck, pile, offers = state.decks[need.deck], next_pile(state, need.deck), []
    for number, card in enumerate(need.cards, 1):
        left = f", {pile.count(card.key) or 'none'} left" if deck.copies(card.key) else ""
        gone = "none left" if card.key not in pile and deck.copies(card.key) else ""
        name = f"{number}. {shown_title(card)[:80]}{left}"
        offers.append(Offer(f"{number}. {shown_title(card)}", Give(question.id, (card.key,)), gone, name=name))
    complete = tuple(str(number) for number in range(10) if not 0 < number * 10 <= len(offers) and len(offers) < 100)
    return _asking(
        question,
        [Say("Which card was drawn?", "bold")],
        Row("Cards", tuple(offers), Look.LIST),
        TextEntry("Number of the card", "or its number", Typed(Input.CARD, question=question.id), complete=complete),
        Offer("Let the app draw", LetApp(question.id)),
        more=" ".join(f"{offer.label}." for offer in offers),
    )
