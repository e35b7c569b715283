"""What the text of a field comes to."""

from typing import assert_never

from attrs import evolve

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.chance import NeedCard
from sedan_assistant.rules.battle.outcomes import Told
from sedan_assistant.rules.cards.decks import Draw, with_standard
from sedan_assistant.rules.pieces import STANDARD, DeckName
from sedan_assistant.rules.scenario.outline import EndBattle
from sedan_assistant.rules.tables.answers import CARDS, card_count
from sedan_assistant.rules.turns import Note, RollDice
from sedan_assistant.views.commands import Give, GiveDie, Tell, TypeFaces
from sedan_assistant.views.desk import Scene
from sedan_assistant.views.offers import NOTHING, Input, Move, Several, Step, Typed, change
from sedan_assistant.views.pages.scare import roll_scare
from sedan_assistant.views.pages.shot import adjusted
from sedan_assistant.views.pages.shot_results import judged_anew, lacks_defence


def answer(scene: Scene, typed: Typed) -> Step:
    text, attack = typed.text.strip(), scene.desk.attack
    need = next((each.need for each in scene.questions if each.id == typed.question), None)
    match typed.field:
        case Input.DISTANCE:
            return adjusted(attack, distance=typed.text) if attack else NOTHING
        case Input.TO_BEAT if lacks_defence(scene):
            return judged_anew(scene, text) if text else NOTHING
        case Input.DEFENCE if lacks_defence(scene):
            return Tell(Told("defences", typed.question, text), judged_anew(scene)) if text else NOTHING
        case Input.TO_BEAT:
            return adjusted(attack, to_beat=typed.text) if attack else NOTHING
        case Input.DEFENCE:
            kept = Tell(Told("defences", typed.question, text))
            return Several((kept, adjusted(attack, to_beat="") if attack else NOTHING, change(extras=False)))
        case Input.TESTERS:
            return change(others=typed.text) if typed.live else roll_scare(scene)
        case _ if not text:
            return NOTHING
        case Input.FACES:
            return TypeFaces(typed.question, text)
        case Input.CARD:
            cards = need.cards if isinstance(need, NeedCard) else ()
            if not (text.isdecimal() and 1 <= int(text[:5]) <= len(cards)):
                raise Refusal(f"The cards are numbered 1 to {len(cards)}.")
            return Give(typed.question, (cards[int(text[:5]) - 1].key,))
        case Input.DIE:
            return GiveDie(typed.question, text)
        case Input.CHANGE:
            if (told := scene.desk.changing) is None:
                return NOTHING
            deck = with_standard(scene.tables.book, card_count(text)) if told.part == CARDS else None
            return Several((Tell(evolve(told, text=text), deck), Move.DONE))
        case Input.DICE:
            return RollDice(text, scene.desk.dice_side)
        case Input.STANDARD:
            return Tell(Told(CARDS, STANDARD, text), Draw(DeckName.EVENT, card_count(text)))
        case Input.RESULT:
            return EndBattle(text)
        case Input.NOTE:
            return Note(text)
        case _:
            assert_never(typed.field)
