"""Random taps at every seat. No page holds what its viewer may not see, and no side does what it may not."""

import random

import pytest

from sedan_assistant.phones.room import Room
from sedan_assistant.rules.battle import outcomes as o
from sedan_assistant.rules.battle import rolls as r
from sedan_assistant.rules.battle import scenario_outcomes as s
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.facts import ByHand, TurnSet
from sedan_assistant.session import console
from sedan_assistant.session.console import Console
from sedan_assistant.views.seats import Players
from tests.campaign import tagged
from tests.phones.hands import Hand, buttons_in

# Words that only one side may read: always, or for as long as the stand with that tag is secret.
SECRETS = {
    "german": {"Take it": 0, "orchard": 0, "Lurker": 4},
    "french": {"cellar": 0, "Zouaves": 56, "H-35": 57, "Somua": 58},
}
REFEREES = (TurnSet, o.Noted, o.OptionSet, r.ScareRolled, r.Sabotaged, r.DiceRolled, s.ObjectiveHeld, s.BattleEnded)


def is_secret(battle, tag):
    return not tag or bool((stand := tagged(battle, tag)).is_hidden or stand.due)


def check_deed(action, side, players):
    for outcome in action.outcomes:
        assert not isinstance(outcome, REFEREES) or players == Players.ALL
        assert not isinstance(outcome, o.Noted | r.DiceRolled)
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
    for _ in range(500):
        hand = pick.choice(hands) if pick.random() < 0.2 else hand
        # Fewer reveals and endings leave more to be kept secret.
        name, offer = pick.choice(buttons_in(hand.parts))
        if name.startswith(("Reveal", "End the", "Bring")) and pick.random() < 0.8:
            continue
        before = len(battle.journal.actions)
        said = hand.send(offer, pick.choice(("3", "d6", "57", "4", "")))[1]
        if hand.seat != "referee" and len(battle.journal.actions) > before:
            check_deed(battle.journal.actions[-1], hand.seat, players)
        pages = [(each.seat, str(each.parts) + (said if each is hand else "")) for each in readers]
        for seat, page in [*pages, ("board", repr(board.view()))]:
            words = (each for side, own in SECRETS.items() if side != seat for each in own.items())
            assert [word for word, tag in words if is_secret(battle, tag) and word in page] == [], (seat, name)
    assert len(battle.journal.actions) > 15
    battle.close()
