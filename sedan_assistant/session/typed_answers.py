"""What the text of a field comes to."""

from typing import assert_never

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.battle.chance import NeedCard, NeedValues
from sedan_assistant.rules.cards.decks import CardEdit, ChangeCards, Draw
from sedan_assistant.rules.pieces import STANDARD, Copies, DeckName, check_copies
from sedan_assistant.rules.scenario.outline import EndBattle
from sedan_assistant.rules.tables.combat_edits import set_unit_defence
from sedan_assistant.rules.tables.table_edits import set_cards
from sedan_assistant.rules.turns import Note, RollDice
from sedan_assistant.views.commands import Give, GiveDie, GiveValues, SetTables, TypeFaces
from sedan_assistant.views.desk import Scene
from sedan_assistant.views.offers import NOTHING, Input, Several, Step, Typed, change
from sedan_assistant.views.pages.questions import cards_on_offer
from sedan_assistant.views.pages.scare import roll_scare
from sedan_assistant.views.pages.shot import adjusted
from sedan_assistant.views.pages.shot_results import judged_anew, lacks_defence


def answer(scene: Scene, typed: Typed) -> Step:
    text, attack = typed.text.strip(), scene.desk.attack
    need = next((prompt.need for prompt in scene.prompts if prompt.id == typed.prompt), None)
    match typed.field:
        case Input.DISTANCE:
            return adjusted(attack, distance=typed.text) if attack else NOTHING
        case Input.TO_BEAT if lacks_defence(scene):
            return judged_anew(scene, text) if text else NOTHING
        case Input.DEFENCE if lacks_defence(scene):
            told = SetTables(set_unit_defence(scene.tables, typed.prompt, text).user)
            return Several((told, judged_anew(scene))) if text else NOTHING
        case Input.TO_BEAT:
            return adjusted(attack, to_beat=typed.text) if attack else NOTHING
        case Input.DEFENCE:
            kept = SetTables(set_unit_defence(scene.tables, typed.prompt, text).user)
            return Several((kept, adjusted(attack, to_beat="") if attack else NOTHING, change(extras=False)))
        case Input.TESTERS:
            return change(others=typed.text) if typed.live else roll_scare(scene)
        case _ if not text:
            return NOTHING
        case Input.FACES:
            return TypeFaces(typed.prompt, text)
        case Input.CARD:
            cards = cards_on_offer(scene.state, need.deck) if isinstance(need, NeedCard) else []
            if not (text.isdecimal() and 1 <= int(text[:5]) <= len(cards)):
                raise Refusal(f"The cards are numbered 1 to {len(cards)}.")
            return Give(typed.prompt, (cards[int(text[:5]) - 1].key,))
        case Input.DIE:
            return (
                GiveValues(typed.prompt, {need.keys[0]: text})
                if isinstance(need, NeedValues)
                else GiveDie(typed.prompt, text)
            )
        case Input.DICE:
            return RollDice(text, scene.desk.dice_side)
        case Input.STANDARD:
            return _standard(scene, text)
        case Input.RESULT:
            return EndBattle(text)
        case Input.NOTE:
            return Note(text)
        case _:
            assert_never(typed.field)


def _standard(scene: Scene, text: str) -> Several:
    """The count is kept for later games, and the event that was asked for is drawn."""
    if not (text.isdecimal() and len(text) < 9):
        raise Refusal(f"“{shorten(text)}” is not a number of cards.")
    card, count = scene.tables.book.cards[STANDARD], int(text)
    check_copies(count)
    deck = [ChangeCards((CardEdit(DeckName.EVENT, STANDARD, card, count),))] if count else []
    kept = SetTables(set_cards(scene.tables, DeckName.EVENT, [Copies(card, count)]).user)
    return Several((*deck, kept, Draw(DeckName.EVENT)))
