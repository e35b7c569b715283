"""The referee keeps secrets on a phone, a side keeps its own, and no page is sent another's."""

import re

import pytest
from attrs import evolve

from sedan_assistant.rules.battle.rolls import Rallied, Sabotaged, ScareRolled
from sedan_assistant.rules.battle.scenario import Reminder
from sedan_assistant.rules.forces.roster import Mark
from sedan_assistant.session import console
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.views.seats import Players
from tests.campaign import ambush, started, tagged
from tests.midgame import club_tables
from tests.phones.hands import H35, LURKER, SOMUA, ZOUAVES, Hand, offer_in
from tests.taught import whole_chart

DUDS = "The charges are duds"


def page(hand):
    return re.sub(r'data-offer="\w*"', "", "\n".join(hand.parts.values()))


def pages(room, *seats):
    """Returns all that a new phone at each seat can be sent, tab by tab."""
    found = [page(Hand(room, "table"))]
    for hand in (Hand(room, seat) for seat in seats):
        for tab in filter(hand.offers, ("Shoot", "Cards", "Stands", "Orders", "Log")):
            hand.tap(tab)
            found.append(page(hand))
    return "\n".join(found)


def players_pages(hand):
    return pages(hand.room, "german", "french")


@pytest.mark.parametrize("tab", ["Log", "Secrets"])
def test_the_referees_note_starts_private(seated, tab):
    battle, referee, _, _ = seated()
    before = players_pages(referee)
    referee.tap(tab)
    assert 'placeholder="Private note"' in referee.parts["main"]
    referee.tap("New note", text=DUDS)
    assert battle.state.notes[0].private and DUDS in referee.parts["main"] and players_pages(referee) == before
    referee.tap("For the report")
    assert 'placeholder="Note for the report"' in referee.parts["main"]
    referee.tap("New note", text="A fine charge")
    assert "A fine charge" in players_pages(referee) and DUDS not in players_pages(referee)


def test_a_note_is_edited_switched_and_removed(seated):
    battle, referee, _, _ = seated()
    referee.tap("Secrets")
    referee.tap("New note", text=DUDS)
    referee.tap("Note: The charges", text="The bridge stands")
    referee.tap("Put it in the report")
    assert "The bridge stands" in players_pages(referee) and DUDS not in players_pages(referee)
    referee.tap("Make it private")
    assert "The bridge stands" not in players_pages(referee)
    referee.tap("Remove the note")
    assert battle.state.notes == () and "The bridge stands" not in players_pages(referee)


@pytest.mark.parametrize("dice", ["app", "table"])
def test_no_side_sees_a_private_roll(seated, dice):
    battle, referee, _, _ = seated(dice=dice)
    before = players_pages(referee)
    referee.tap("Secrets", "Roll a d6 in private")
    referee.tap("Private roll", text="2d6+1")
    assert len(battle.state.private_rolls) == 2 and "Before that" in referee.text
    assert players_pages(referee) == before


def test_a_due_reminder_gives_its_words_only_to_the_referee(seated):
    _, referee, german, _ = seated()
    referee.tap("Secrets")
    referee.tap("New secret reminder", text=f"2 {DUDS}")
    referee.tap("Cards", "Next turn")
    assert DUDS in referee.text and DUDS not in players_pages(referee) + page(german)
    assert "reminder is due" in german.text and "Tell the players" not in players_pages(referee) + page(german)
    referee.tap("Secrets")
    assert not german.send(offer_in(referee.parts, "Tell the players: "))[0]
    referee.tap("Tell the players: ")
    assert DUDS in german.text and DUDS in Hand(referee.room, "table").text and not referee.offers("Tell the players")


def test_the_referee_moves_hides_and_reveals_stands(seated):
    battle, referee, german, _ = seated()
    before = pages(referee.room, "german")
    referee.tap("Secrets")
    referee.tap("Where Zouaves", text="the loft")
    assert tagged(battle, ZOUAVES).hiding == "the loft" and pages(referee.room, "german") == before
    referee.tap("Hide a French stand", "infantry (52)")
    referee.tap("Where infantry (52)", text="the ditch")
    referee.tap("Reveal Zouaves")
    german.tap(1)
    assert german.offers(f"{ZOUAVES},") and not german.offers("52,") and tagged(battle, 52).hiding == "the ditch"
    assert not re.search("loft|ditch|cellar", pages(referee.room, "german"))


def test_the_referee_cannot_give_a_secret_arrival_away_in_a_shot(seated):
    _, referee, _, _ = seated()
    assert not referee.offers(f"{SOMUA},")
    referee.tap(1)
    assert referee.offers(f"{H35},") and not referee.offers(f"{SOMUA},")


def test_a_side_moves_hides_and_reveals_only_its_own(seated):
    battle, referee, german, french = seated()
    french.tap("Orders")
    french.tap("Where Zouaves", text="the loft")
    french.tap("Stands", 52, "Hide infantry", "Orders", "Reveal H-35")
    assert [tagged(battle, tag).hiding for tag in (ZOUAVES, 52, H35)] == ["the loft", "", None]
    assert not re.search("Zouaves|loft", pages(french.room, "german")) and "Lurker" not in pages(french.room, "french")
    referee.tap("Secrets")
    for name in ("Where Lurker", "Reveal Lurker"):
        assert not french.send(offer_in(referee.parts, name), "the pond")[0]
    german.tap("Stands")
    assert tagged(battle, LURKER).hiding == "the orchard" and not german.offers("51,")


def test_a_side_that_only_looks_reads_where_its_stands_hide(seated):
    _, _, _, french = seated(Players.LOOK)
    assert "the cellar" in french.text and not any(map(french.offers, ("Where", "Reveal", "Use", "More for")))


@pytest.mark.parametrize("dice", ["app", "table"])
def test_with_no_referee_french_secrets_change_nothing_for_the_others(sit, tmp_path, monkeypatch, dice):
    monkeypatch.setattr(console, "SAME_MOMENT_SECONDS", 0)
    folder = DataFolder(tmp_path)
    folder.save_tables(club_tables())
    folder.save_tables(whole_chart(folder.tables))
    full = evolve(ambush(folder.tables), reminders=(Reminder(2, DUDS, secret=True),))
    bare = evolve(full, french=evolve(full.french, hidden=(), arrivals=()))
    secret = evolve(full.french, briefing="Lie low.", arrivals=(evolve(full.french.arrivals[0], secret=True),))
    games = [
        sit(started(folder, scenario, name, dice=dice, cards="table"), Players.ALL)
        for name, scenario in (("full", evolve(full, french=secret)), ("bare", bare))
    ]
    (battle, _, german, french), (_, _, other_german, other_french) = games

    def compare():
        assert page(german) == page(other_german)
        assert pages(german.room, "german") == pages(other_german.room, "german")

    def both(hands, *names):
        for name in names:
            for hand in hands:
                hand.tap(name)
            compare()

    def faces(*names):
        both(frenches, *(names if dice == "table" else ()))

    germans, frenches = (german, other_german), (french, other_french)
    compare()
    both(frenches, "Cards", "Draw: Event", "Use only these seven", "5. This looks like Sabotage", "Roll for")
    faces("6", "6", "1")
    assert tagged(battle, H35).id in battle.state.last(Sabotaged).order
    both(frenches, "Done")
    both(germans, 1, 51, "Assault", "First, the Panzer Scare")
    both(frenches, "To do: Panzer Scare", "Pick the stands")
    french.tap(ZOUAVES)
    compare()
    both(frenches, "Roll the Scare")
    faces("1")
    assert len(battle.state.last(ScareRolled).tests) == 2
    both(frenches, "Done")
    for each, *_, hand in games:
        hand.room.follow(each.send(Mark(tagged(each, 52).id, "pinned")))
    french.room.follow(battle.send(Mark(tagged(battle, ZOUAVES).id, "pinned")))
    both(frenches, "Stands", "Rally")
    faces("6")
    assert len(battle.state.last(Rallied).tests) == 2
    both(germans, "Cards", "Next turn")
    assert DUDS not in players_pages(german) + page(german) + page(french)
    both(germans, "Tell the players")
    assert DUDS in german.text and DUDS in french.text
    assert tagged(battle, ZOUAVES).is_hidden and tagged(battle, H35).is_hidden
