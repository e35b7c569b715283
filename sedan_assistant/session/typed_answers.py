"""Turning the text typed in a field into a Step."""

import re
from typing import assert_never

from attrs import evolve

from sedan_assistant.refusal import Refusal, one_line
from sedan_assistant.rules.battle.chance import NeedCard
from sedan_assistant.rules.battle.outcomes import Told
from sedan_assistant.rules.cards.decks import Draw, with_standard
from sedan_assistant.rules.forces.hiding import Hide
from sedan_assistant.rules.forces.roster import AddStands, Mark
from sedan_assistant.rules.notepad import AddReminder, ChangeNote, Note, RollPrivately
from sedan_assistant.rules.pieces import STANDARD, DeckName, Side
from sedan_assistant.rules.scenario.outline import EndBattle
from sedan_assistant.rules.tables.answers import CARDS, card_count
from sedan_assistant.rules.tables.combat_bands import marker_name
from sedan_assistant.rules.turns import RollDice
from sedan_assistant.views.commands import ChangeAlbum, Give, GiveDie, SetTables, Tell, TypeFaces
from sedan_assistant.views.desk import Scene
from sedan_assistant.views.offers import NOTHING, Input, Move, Read, Several, Step, Typed, change
from sedan_assistant.views.pages.scare import roll_scare
from sedan_assistant.views.pages.shot import adjusted, first_defence
from sedan_assistant.views.pages.shot_results import judged_anew, lacks_defence


def answer(scene: Scene, typed: Typed) -> Step:
    text, attack = typed.text.strip(), scene.desk.attack
    need = next((each.need for each in scene.questions if each.id == typed.question), None)
    match typed.field:
        case Input.DISTANCE:
            return adjusted(attack, distance=typed.text) if attack else NOTHING
        case Input.ONE_DIE:
            return adjusted(attack, die=typed.text) if attack else NOTHING
        case Input.TO_BEAT if lacks_defence(scene):
            return judged_anew(scene, text) if text else NOTHING
        case Input.DEFENCE if lacks_defence(scene):
            return Tell(Told("defences", typed.question, text), judged_anew(scene)) if text else NOTHING
        case Input.TO_BEAT if not typed.live and (remember := first_defence(scene)):
            return answer(scene, remember)
        case Input.TO_BEAT:
            return adjusted(attack, to_beat=typed.text) if attack else NOTHING
        case Input.DEFENCE:
            kept = Tell(Told("defences", typed.question, text))
            return Several((kept, adjusted(attack, to_beat="") if attack else NOTHING, change(extras=False)))
        case Input.TESTERS:
            return change(others=typed.text) if typed.live else roll_scare(scene)
        case Input.MARKER if typed.live:
            return change(marker=typed.text)
        case Input.WHERE:
            return Hide(int(typed.question), text)
        case Input.IN_BATTLE | Input.NEW_IN_BATTLE:
            from sedan_assistant.views.battle_pages import typed_in

            return typed_in(scene.state, typed.question, text) if text or typed.field == Input.IN_BATTLE else NOTHING
        case _ if not text:
            return NOTHING
        case Input.CAPTION:
            caption = ChangeAlbum(lambda album: album.captioning(typed.question, one_line(text)))
            return Several((caption, change(photograph="")))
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
        case Input.MARKER:
            from sedan_assistant.rules.tables.combat_edits import with_marker

            named = with_marker(scene.tables, text)
            return Several((SetTables(named.user), Mark(scene.desk.marking, marker_name(text)), Move.DONE))
        case Input.DICE:
            return RollDice(text, scene.desk.dice_side)
        case Input.PRIVATE_DICE:
            return RollPrivately(text)
        case Input.STANDARD:
            return Tell(Told(CARDS, STANDARD, text), Draw(DeckName.EVENT, card_count(text)))
        case Input.RESULT:
            return EndBattle(text)
        case Input.NOTE:
            return Note(text, scene.desk.note_private)
        case Input.NOTE_TEXT:
            return ChangeNote(int(typed.question), text)
        case Input.REMINDER:
            if not (found := re.fullmatch(r"(?is)(?:turn )?([0-9]{1,6})[\s:,.]+(.+)", text)):
                raise Refusal("Begin with the reminder's turn, such as: 4 The bridge blows.")
            return AddReminder(int(found[1]), found[2])
        case Input.HIDDEN_STANDS:
            return _hidden_stands(scene, Side(typed.question), text)
        case _:
            assert_never(typed.field)


def _hidden_stands(scene: Scene, side: Side, text: str) -> Step:
    """Adds the stands of an army list, and then shows any guess that was made in reading it."""
    from sedan_assistant.importing.armies.lists import lines_of, read_army

    entries = read_army(scene.tables, text, side)
    guesses = tuple(entry.remark for entry in entries if entry.remark)
    told = Read("Hidden stands", "Check how the list was read", guesses) if guesses else NOTHING
    return Several((AddStands(side, lines_of(entries), hidden=True), told))
