"""Random taps at every seat. No page holds what its viewer may not see, and no side does what it may not."""

import random

import pytest

from sedan_assistant.phones.room import Room
from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle import scenario_outcomes as s
from sedan_assistant.rules.battle import secret_outcomes as n
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.facts import ByHand, TurnSet
from sedan_assistant.session import console
from sedan_assistant.session.console import Console
from sedan_assistant.views.seats import Players
from tests.phones.hands import H35, LURKER, SOMUA, ZOUAVES, Hand, buttons_in

# Words that only one side may read: always, or for as long as the stand with that tag is secret.
SECRETS = {
    "german": {"Take it": 0, "orchard": 0, "Lurker": LURKER},
    "french": {"cellar": 0, "Zouaves": ZOUAVES, "H-35": H35, "Somua": SOMUA},
}
# These speak of the laptop's keys, or of what only the referee has or can do.
NOT_FOR_PLAYERS = ("Esc ", "Undo goes back", "your break point")
REFEREES = (
    TurnSet,
    n.RemindersDue,
    o.OptionSet,
    r.ScareRolled,
    r.Sabotaged,
    r.DiceRolled,
    s.ObjectiveHeld,
    s.BattleEnded,
)


def is_secret(holder, tag):
    return all(stand.is_secret for stand in holder.state.stands + holder.state.removed if stand.tag == tag)


def check_deed(action, side, players):
    for outcome in action.outcomes:
        assert not isinstance(outcome, REFEREES) or players == Players.ALL
        assert not isinstance(outcome, n.Noted | n.NoteChanged | n.RolledPrivately | n.RemindersKept | r.DiceRolled)
        if isinstance(outcome, AttackRolled):
            assert {shot.side for shot in outcome.shots if not shot.strikes_back} == {side}
        if isinstance(outcome, o.CardDrawn):
            assert outcome.deck == side or (players == Players.ALL and not outcome.deck.side)
        if isinstance(outcome, r.CptsRolled):
            assert [each.side for each in outcome.results] == [side]
        if isinstance(outcome, o.StandsSet) and outcome.why == o.StandChange.DELAYED:
            assert {stand.side for stand in outcome.stands} == {side}
        if isinstance(outcome, ByHand):
            assert action.state.stand(outcome.stand).side == side


@pytest.mark.parametrize("seed", range(6))
def test_random_taps(begin, monkeypatch, seed):
    monkeypatch.setattr(console, "SAME_MOMENT_SECONDS", 0)
    players, source = (Players.PLAY, Players.ALL)[seed % 2], ("app", "table", "table")[seed % 3]
    battle, pick = begin(dice=source, cards=source), random.Random(seed)
    room, board = Room(battle, players), Console(battle)
    room.tell = lambda update: (room.follow(update), board.follow(update))
    hands = [Hand(room, seat) for seat in ("referee", "german", "french", "french")]
    readers, hand = [*hands[1:], Hand(room, "table")], hands[0]
    # What has been seen stays in the log when a stand hides again.
    shown = set()
    for _ in range(500):
        hand = pick.choice(hands) if pick.random() < 0.2 else hand
        # Fewer reveals and endings leave more to be kept secret.
        name, offer = pick.choice(buttons_in(hand.parts))
        if name.startswith(("Reveal", "End the", "Bring")) and pick.random() < 0.8:
            continue
        before = len(battle.journal.actions)
        said = hand.send(offer, pick.choice(("3", "d6", str(H35), "4", "")))[1]
        if hand.seat != "referee" and len(battle.journal.actions) > before:
            check_deed(battle.journal.actions[-1], hand.seat, players)
        shown |= {tag for tag in (LURKER, ZOUAVES, H35, SOMUA) if not is_secret(battle, tag)}
        shown = {tag for tag in shown if any(not is_secret(each, tag) for each in battle.journal.standing())}
        pages = [(each.seat, str(each.parts) + (said if each is hand else "")) for each in readers]
        assert [words for words in NOT_FOR_PLAYERS for _, page in pages if words in page] == []
        for seat, page in [*pages, ("board", repr(board.view()))]:
            words = (each for side, own in SECRETS.items() if side != seat for each in own.items())
            assert [word for word, tag in words if tag not in shown and word in page] == [], (seat, name)
    assert len(battle.journal.actions) > 15
    battle.close()
