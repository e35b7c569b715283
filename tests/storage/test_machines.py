"""Both games played at random, with undo, redo, reopening, real dice and corrections."""

import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from sedan_assistant.dyle import actions
from sedan_assistant.dyle.state import MARKS, DyleStarted, ParisOptionSet
from sedan_assistant.journal import Entry
from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.battle_report import report
from sedan_assistant.reports.log import as_json
from sedan_assistant.reports.players import players_view
from sedan_assistant.rules import corrections as c
from sedan_assistant.rules.attack import Attack, Firer
from sedan_assistant.rules.cards import DECKS, SIDES
from sedan_assistant.rules.chance import NeedCard, NeedFace
from sedan_assistant.rules.decks import Draw, Reshuffle
from sedan_assistant.rules.forces import AddFrenchAfv, AddStands, RemoveStands, SetStatus
from sedan_assistant.rules.panzer_scare import PanzerScare, Unit, may_test
from sedan_assistant.rules.state import EFFECTS, STATUSES, Effect
from sedan_assistant.rules.tasks import SkipTask
from sedan_assistant.rules.turns import NextTurn, RollCpts, RollDice, SetOption
from sedan_assistant.storage.battle import Battle
from sedan_assistant.storage.game import Game
from sedan_assistant.storage.shipped import dyle_book, rulebook
from tests.games import new_battle, record

one_of, small, index = st.sampled_from, st.integers(1, 6), st.integers(0, 99)
OPTIONS = [(key, value) for key, option in rulebook().options.items() for value in option.choices]
PANZER = Firer("PzKpfw III", "PzKpfw III", "german")
PLAY = st.one_of(
    st.builds(Draw, one_of(DECKS)),
    one_of([Draw("event"), Draw("german"), NextTurn(), RollCpts(), RollDice("2d6")]),
    st.builds(Attack, st.just(PANZER), st.just("Main gun die|d6"), to_beat=one_of(["", "d8"]), assault=st.booleans()),
    st.builds(AddStands, one_of(SIDES), one_of(["2 x R-35", "Char B1-bis", "2 x infantry"])),
    st.builds(AddFrenchAfv, st.just("H-39"), st.booleans()),
)
CORRECTIONS = st.one_of(
    st.just(c.Reroll()),
    st.builds(c.Redraw, one_of(DECKS)),
    st.builds(Reshuffle, one_of(DECKS)),
    st.builds(c.SetTurn, small),
    st.builds(c.SetScare, st.booleans()),
    st.builds(c.EndEffect, small),
    st.builds(
        c.SetEffect, st.builds(Effect, st.just(0), one_of(list(EFFECTS)), small, st.none() | small, st.just("fog"))
    ),
    st.builds(c.MoveCard, one_of(DECKS), one_of(["air", "artillery", "none", "lines"]), one_of(["pile", "discards"])),
)


class GameMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name, "game.sedan")
        self.game = None

    def teardown(self):
        if self.game:
            self.game.close()
        self.folder.cleanup()

    @precondition(lambda self: self.game.journal.to_undo)
    @rule(depth=small, stay_undone=st.booleans())
    def undo_then_redo(self, depth, stay_undone):
        states = []
        while len(states) < depth and self.game.journal.to_undo:
            states.append(self.game.state)
            self.game.commit(Entry("undo"))
        for state in reversed(states[stay_undone:]):
            self.game.commit(Entry("redo"))
            assert self.game.state == state

    @rule()
    def reopen(self):
        live = self.game
        live.close()
        self.game = Game.open(self.path, self.path.parent / "backups")
        assert record(self.game) == record(live)
        assert as_json(self.game.journal) == as_json(live.journal)
        assert report("name", self.game.journal, dyle_book()) == report("name", live.journal, dyle_book())

    @invariant()
    def is_saved(self):
        assert self.game.problem == ""


class BattleMachine(GameMachine):
    @initialize(seed=index, dice=one_of(["app", "table"]), cards=one_of(["app", "table"]))
    def start(self, seed, dice, cards):
        battle = new_battle(self.path, seed)
        self.game, self.tables = battle.game, battle.tables
        for option in (("dice", dice), ("cards", cards), ("sequence", "on")):
            battle.do(SetOption(*option))

    @property
    def battle(self):
        return Battle(self.game, self.tables)

    def do(self, command):
        before = record(self.game)
        try:
            self.battle.do(command)
        except Refusal:
            assert record(self.game) == before

    @rule(commands=st.lists(PLAY, min_size=1, max_size=4))
    def play(self, commands):
        for command in commands:
            self.do(command)

    @rule(command=CORRECTIONS)
    def correct(self, command):
        self.do(command)

    @rule(option=one_of(OPTIONS))
    def set_option(self, option):
        self.do(SetOption(*option))

    @rule()
    def scare(self):
        self.do(PanzerScare((Unit("a platoon"), *(Unit(stand.name, stand.id) for stand in may_test(self.game.state)))))

    @precondition(lambda self: self.game.state.stands)
    @rule(which=index, status=one_of([*STATUSES, None]))
    def change_a_stand(self, which, status):
        stands = (self.game.state.stands[which % len(self.game.state.stands)].id,)
        self.do(SetStatus(stands, status) if status else RemoveStands(stands))

    @precondition(lambda self: self.battle.prompts())
    @rule(answers=st.lists(index, min_size=1, max_size=6), how=one_of(["answer"] * 4 + ["back", "by app"]))
    def answer(self, answers, how):
        for number in answers:
            if not (prompts := self.battle.prompts()):
                break
            battle, attempt, task = self.battle, prompts[0].attempt, prompts[0].task
            if task and task.kind == "scare":
                battle.do(SkipTask(task.id))
            elif how == "back":
                battle.back(attempt)
            elif how == "answer" and isinstance(need := battle.need(attempt), NeedFace | NeedCard):
                cards = battle.state.decks[need.deck].cards if isinstance(need, NeedCard) else ()
                battle.answer(attempt, cards[number % len(cards)].key if cards else str(1 + number % need.sides))
            else:
                # The app cannot draw from an empty pile.
                with suppress(Refusal):
                    battle.carry_on(attempt, by_app=True)

    @invariant()
    def cards_are_conserved(self):
        state = self.game.state
        for name, printed in rulebook().decks.items():
            held, wanted = Counter(state.decks[name].pile + state.decks[name].discards), +Counter(printed)
            if name == "french":
                swaps = held["none"] - wanted["none"]
                assert swaps >= 0
                wanted = +Counter(artillery=wanted["artillery"] - swaps, none=held["none"])
            assert held == wanted

    @invariant()
    def ids_are_unique_and_the_turn_is_shown(self):
        state = self.game.state
        for things in (state.stands, state.effects, state.tasks):
            assert len({thing.id for thing in things}) == len(things)
        assert players_view(rulebook(), self.game.journal, "").turn == f"Turn {state.turn}"


class DyleMachine(GameMachine):
    book = dyle_book()
    counters = one_of(["6-4", "2 x 1-6", "3", "6-6 First Army", "nonsense"])

    @initialize()
    def start(self):
        self.game = Game.create(self.path, "dyle", DyleStarted(True), self.path.parent / "backups")

    def do(self, action, *arguments):
        with suppress(Refusal):
            if outcome := action(self.book, self.game.state, *arguments):
                self.game.commit(Entry("action", (outcome,)))

    @rule(phases=small)
    def go_on(self, phases):
        threatened = self.game.state.threatened_on
        for _ in range(phases):
            self.do(actions.next_phase)
        assert self.game.state.threatened_on == threatened

    @rule(turn=small, phase=st.integers(-3, 6))
    def correct_the_phase(self, turn, phase):
        self.do(actions.go_to, turn, phase)

    @rule(threatened=st.booleans())
    def answer_the_check(self, threatened):
        self.do(actions.answer_check, threatened)

    @rule(hexes=st.lists(st.tuples(*[st.integers(-12, 12)] * 2), max_size=4), mark=one_of(["", *MARKS]))
    def sketch(self, hexes, mark):
        self.do(actions.sketch, hexes, mark)

    @rule(text=counters, strike=st.booleans())
    def garrison(self, text, strike):
        self.do(actions.send_to_paris, text)
        for counter in self.game.state.garrison[:strike]:
            self.do(actions.strike_from_garrison, counter)

    @rule(text=counters, strike=st.booleans(), turn=st.none() | small, blocks=st.booleans())
    def history(self, text, strike, turn, blocks):
        self.do(lambda *_: actions.record_losses(text))
        for counter in self.game.state.losses[:strike]:
            self.do(lambda _, state, lost: actions.strike_loss(state, lost), counter)
        self.do(lambda _, state: actions.reach_channel(state, turn))
        self.do(lambda *_: ParisOptionSet(blocks))

    @invariant()
    def no_check_is_due_once_paris_is_threatened_and_a_hex_has_one_mark(self):
        state = self.game.state
        assert state.check_due is None or state.threatened_on is None
        assert len(dict(state.sketch)) == len(state.sketch)


TestBattle, TestDyle = BattleMachine.TestCase, DyleMachine.TestCase
TestBattle.settings = settings(max_examples=30, stateful_step_count=50)
TestDyle.settings = settings(max_examples=12, stateful_step_count=30)
