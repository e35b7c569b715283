"""The tiles, and what the players' screen shows of them."""

from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.corrections.of_rolls import StrikeOut
from sedan_assistant.rules.forces.hiding import Hide, Reveal
from sedan_assistant.rules.forces.roster import SetStatus
from sedan_assistant.rules.notepad import Note
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Status
from sedan_assistant.views.board import tiles
from sedan_assistant.views.players import players_view
from sedan_assistant.views.secrecy import Seen, Viewer
from tests.taught import DESTROYED, NOTHING, taught_battle


def view(table):
    return players_view(table.tables, Seen(table.journal, Viewer.TABLE), "")


def test_a_side_with_no_roster_has_its_types_a_gun_and_foot(table):
    names = [tile.name for tile in tiles(table.tables, table.state, Side.GERMAN, "88 mm")]
    assert names == ["SdKfz 222", *(f"PzKpfw {mark}" for mark in ("I", "II", "III", "IV", "38(t)")), "88 mm", "Foot"]


def test_works_share_a_tile_and_are_not_counted_as_stands(table):
    table.add("2 x bunker, 2 x R-35")
    found = tiles(table.tables, table.state, Side.FRENCH, "")
    assert [(tile.tag, tile.name) for tile in found] == [(51, "R-35"), (52, "R-35"), (0, "2 × Bunker")]
    table.do(SetStatus((table.stand(51).id,), Status.IMMOBILISED))
    table.do(SetStatus((table.stand(53).id,), Status.DESTROYED))
    assert table.state.lost(Side.FRENCH) == 0
    table.do(SetStatus((table.stand(52).id,), Status.DESTROYED))
    assert table.state.lost(Side.FRENCH) == 1


def test_the_players_see_a_reserve_and_a_bunker_unless_they_are_hidden():
    table = taught_battle()
    table.add("bunker, minefield")
    table.do(SetStatus((table.stand(53).id,), Status.OFF_TABLE))
    assert [tile.tag for tile in view(table).armies[1].tiles] == [51, 52, 53, 54, 55, 56]
    somua = table.stand(53).id
    for command in (Hide(somua), Hide(table.stand(56).id), Note("The ambush is in the wood.", private=True)):
        table.do(command)
    assert [[tile.tag for tile in army.tiles] for army in view(table).armies] == [[1, 2, 3], [51, 52, 54, 55]]
    assert not [word for word in ("minefield", "ambush", "5 stands") if word in repr(view(table)).lower()]
    table.do(SetStatus((somua,), Status.ON_TABLE))
    table.do(Reveal((somua,)))
    assert "53, Somua." in view(table).described()


def test_the_sequence_card_and_the_last_shot_stay_when_a_card_is_drawn():
    table = taught_battle(first_player="german")
    table.draw(DeckName.SEQUENCE, "seq2")
    table.attack(1, 5, target=51)
    table.draw(DeckName.FRENCH, "none")
    seen = view(table)
    assert (seen.sequence, seen.other.headline) == ("German player assault attacks", "No support this turn")
    assert (
        seen.shot.spoken
        == "PzKpfw III (1) fires at R-35 (51): Pinned. ≈d6 shows 5, against 4: margin 1, by the referee's chart"
    )
    assert [army.tiles[0].spoken for army in seen.armies] == ["1, PzKpfw III, has fired", "51, R-35, pinned"]


def test_the_last_shot_follows_its_own_corrections_only():
    table = taught_battle()
    for target in (51, 52):
        table.attack(1, 5, target=target)
    first, second = (fact.id for fact in table.state.ledger)
    table.do(SetResult(first, DESTROYED))
    assert view(table).shot.headline == "Pinned"
    table.do(SetResult(second, NOTHING))
    assert view(table).shot.headline == "No effect" and "result chosen by hand" in view(table).shot.working
    table.do(StrikeOut(second))
    assert (view(table).shot.who, view(table).shot.headline) == ("PzKpfw III (1) fires at R-35 (51)", "Destroyed")
    table.attack(2, 3)
    assert view(table).shot.headline == "Total 3"
