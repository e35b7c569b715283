"""Random battles, played on the app and in a second model at once. After each move these must hold:

1. The stands and counts are those of the model, which plays the corrected history from scratch.
2. Changing a result and changing it back changes nothing.
3. The tiles, the log's marks, the report, the JSON and the next battle agree on each stand's fate, cause and turn.
4. A question or a face disappears only when it is answered, dropped or undone, and the app says what it has dropped.

The run is seeded and quick. For a longer one with new games, set SEDAN_MODEL_GAMES to their number: that run also
shrinks a game that fails. With `-s` the test prints what its games reached.
"""

import os
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from tests.second_model.beside import Beside
from tests.second_model.moves import make_a_move

LONG_RUN = int(os.environ.get("SEDAN_MODEL_GAMES", "0"))
QUICK_GAMES, MOVES = 16, 50
# A run must reach each of these, or it proves too little.
MUST_REACH = (
    *(f"second markers: {each}" for each in ("a marker", "immobilised", "destroyed")),
    *("rallies in cover", "turns set back"),
    *("lapses", "rallies passed", "rallies failed", "Scares", "Sabotages", "harmed stands into reserve"),
    *(f"late: other {each}" for each in ("result", "firer", "targets", "range")),
    *(f"late: {each}" for each in ("first result", "re-roll", "strike out", "rally result", "scare result")),
    *("late: card taken back with its facts", "changed and changed back"),
    *("corrections that change a loss", "corrections that change a second marker"),
    *("rolls that waited over other actions", "rolls that waited over a turn's end", "restarts while a face waits"),
    *("faces undone", "faces dropped with a word", "actions undone", "actions redone", "rolls brought back by Redo"),
    *(f"steps by {each}" for each in ("the board", "referee", "german", "french")),
)


class Battle(RuleBasedStateMachine):
    """It has one rule, since Hypothesis leaves many rules out of each game, and a quick run has few games."""

    def __init__(self, games):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.game = Beside(Path(self.folder.name))
        games.append(self.game.reached)

    @rule(seed=st.binary(min_size=8, max_size=8))
    def move(self, seed):
        game = self.game
        if game.page.over:
            game.play_on()
        game.random = Random(seed)
        game.reached["moves"] += 1
        make_a_move(game)

    @invariant()
    def the_app_agrees(self):
        self.game.check()

    def teardown(self):
        note("\n".join(self.game.trace))
        self.game.session.close()
        self.folder.cleanup()


def test_the_app_agrees_with_the_second_model():
    games, phases = [], [Phase.generate, Phase.shrink] if LONG_RUN else [Phase.generate]
    run = settings(
        max_examples=LONG_RUN or QUICK_GAMES, stateful_step_count=MOVES, derandomize=not LONG_RUN, phases=phases
    )
    run_state_machine_as_test(lambda: Battle(games), settings=run)
    in_games = Counter(what for reached in games for what in +reached)
    for what, count in sorted(sum(games, Counter()).items()):
        print(f"{count:7} in {in_games[what]:4} of {len(games)} games: {what}")
    assert [what for what in MUST_REACH if not in_games[what]] == []
