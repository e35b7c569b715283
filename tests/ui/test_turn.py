"""The Sequence Deck, the decks and the strip."""

import pytest
from attrs import evolve

from sedan_assistant.rules.pieces.cards import Call, Card, Copies, DeckName
from sedan_assistant.rules.tables import table_edits
from sedan_assistant.rules.turns import SetOption
from sedan_assistant.ui.board.controls import OfferButton
from sedan_assistant.views.commands import SetTables
from tests.ui.referee import showing

LONG = "Smoke lies over the ridge and the wood behind it, so that no stand on either side sees further than twenty centimetres there."


def lit(referee):
    return [each.accessibleName() for each in showing(referee.window, OfferButton) if each.lit]


def add_card(referee, deck, card):
    referee.window.controller.run(SetTables(table_edits.set_cards(referee.folder.tables, deck, [Copies(card, 1)]).user))
    referee.press("Ctrl+N")
    referee.resize(1366, 690)
    referee.tap("Real cards")


@pytest.mark.parametrize(
    ("calls", "player", "buttons"),
    [
        (Call.SUPPORT, 1, ["Draw: French deck, 10 cards"]),
        (Call.SUPPORT, 2, ["Draw: German deck, 10 cards"]),
        (Call.EVENT, 0, ["Draw: Event deck, 7 cards"]),
        (Call.CPTS, 2, ["Roll the German Cpts"]),
        (Call.CPTS, 0, ["Roll the German Cpts", "Roll the French Cpts"]),
    ],
)
def test_a_sequence_card_lights_what_it_calls_for_and_does_nothing_itself(referee, calls, player, buttons):
    card = evolve(referee.folder.tables.book.cards["seq5"], title="Ours", player=player, calls=calls)
    add_card(referee, DeckName.SEQUENCE, card)
    referee.window.take(SetOption("sequence", "on"))
    referee.tap("Sequence Deck: shuffled")
    referee.pick("Player 1 is French")
    referee.tap("First card", "Ours")
    assert lit(referee) == [f"{name}, called for" for name in buttons]
    assert set(referee.state.shown) == {"sequence"} and "Ours" in referee.log[-1]
    referee.draw_real("S", "Card 6 (no title yet)")
    assert lit(referee) == []


def test_a_lit_button_goes_out_once_it_is_used(referee):
    add_card(
        referee, DeckName.SEQUENCE, evolve(referee.folder.tables.book.cards["seq5"], title="Ours", calls=Call.EVENT)
    )
    referee.press("S")
    referee.tap("Ours", "Draw: Event deck, 7 cards, called for", "Use only", "Refugees")
    assert lit(referee) == []


def test_a_next_turn_with_sequence_cards_undealt_warns(battle):
    battle.press("N")
    assert battle.state.turn == 5 and "10" in battle.notice


def test_a_new_battle_keeps_the_options_of_the_last(battle):
    battle.tap("Real dice")
    battle.press("Ctrl+N")
    assert (battle.state.turn, battle.state.options["dice"], battle.state.options["sequence"]) == (1, "table", "off")


def test_the_german_deck_and_its_odds_say_that_fighters_wait(battle):
    assert "9 left, Fighters up" in battle.board.decks["german"].pile.accessibleName()
    battle.tap("German support", "See the pile")
    assert "Fighters" in battle.screen


def test_the_strip_opens_a_long_reminder_whole(battle):
    battle.press("Ctrl+E")
    battle.fill("A reminder", LONG)
    battle.click("Close")
    battle.tap(LONG[:60])
    assert LONG.rstrip(".") in battle.front.reader.toPlainText()


def test_a_long_event_opens_whole_at_a_tap(referee):
    add_card(referee, DeckName.EVENT, Card("own:smoke", "Smoke", LONG))
    referee.draw_real("E", "Smoke")
    referee.touch(referee.board.decks[DeckName.EVENT].card)
    assert LONG in referee.front.reader.toPlainText()
