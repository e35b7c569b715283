"""Both games played at random, with undo, redo, reopening, real dice and corrections."""

import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from sedan_assistant.dyle import commands as d
from sedan_assistant.dyle.state import MARKS, DyleStarted
from sedan_assistant.journal import Entry
from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.battle_report import report
from sedan_assistant.reports.log import as_json
from sedan_assistant.rules.battle.chance import NeedCard, NeedFace, Wanted
from sedan_assistant.rules.battle.state import TaskKind
from sedan_assistant.rules.cards.decks import Draw, Reshuffle
from sedan_assistant.rules.cards.tasks import SkipTask
from sedan_assistant.rules.combat import panzer_scare
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.panzer_scare import PanzerScare, may_test
from sedan_assistant.rules.corrections import by_hand as c
from sedan_assistant.rules.corrections.of_cards import Redraw
from sedan_assistant.rules.corrections.of_rolls import Reroll
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.forces.roster import AddFrenchAfv, RemoveStands, SetStatus
from sedan_assistant.rules.pieces import Unit
from sedan_assistant.rules.pieces.cards import DECKS, DeckName, Pile
from sedan_assistant.rules.pieces.effects import Effect, EffectKind
from sedan_assistant.rules.pieces.sides import SIDES, Side
from sedan_assistant.rules.pieces.stands import Status
from sedan_assistant.rules.questions import NoEffect
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.turns import NextTurn, RollDice, SetOption
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.storage.game import Game
from sedan_assistant.storage.shipped import dyle_book, rulebook
from sedan_assistant.views.commands import Back, Give, LetApp
from sedan_assistant.views.players import players_view
from sedan_assistant.views.secrecy import Seen, Viewer
from tests.armies import adding
from tests.games import do, new_battle, record

one_of, small, index = st.sampled_from, st.integers(1, 6), st.integers(0, 99)
OPTIONS = [(key, value) for key, option in rulebook().options.items() for value in option.choices]
PANZER = Unit(Side.GERMAN, type="PzKpfw III")
PLAY = st.one_of(
    st.builds(Draw, one_of(DECKS)),
    one_of([Draw(DeckName.EVENT), Draw(DeckName.GERMAN), NextTurn(), RollCpts(), RollDice("2d6")]),
    st.builds(Attack, st.just(PANZER), st.just("Main gun die|d6"), to_beat=one_of(["", "d8"]), assault=st.booleans()),
    st.builds(adding, one_of(SIDES), one_of(["2 x R-35", "Char B1-bis", "2 x infantry"])),
    st.builds(AddFrenchAfv, st.just("H-39"), st.booleans()),
)
CORRECTIONS = st.one_of(
    st.builds(Reshuffle, one_of(DECKS)),
    st.builds(c.SetTurn, small),
    st.builds(c.SetScare, st.booleans()),
    st.builds(c.EndEffect, small),
    st.builds(c.SetEffect, st.builds(Effect, st.just(0), one_of(EffectKind), small, st.none() | small, st.just("fog"))),
    st.builds(c.MoveCard, one_of(DECKS), one_of(["air", "artillery", "none", "lines"]), one_of(Pile)),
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
        self._battle, self.game = battle, battle._game
        for option in (("dice", dice), ("cards", cards), ("sequence", "on")):
            do(battle, SetOption(*option))

    @property
    def battle(self):
        if self._battle._game is not self.game:
            self._battle = BattleSession(self.game, self._battle.folder)
        return self._battle

    def do(self, command):
        before = record(self.game)
        if self.battle.send(command).refused:
            assert record(self.game) == before

    @rule(commands=st.lists(PLAY, min_size=1, max_size=4))
    def play(self, commands):
        for command in commands:
            self.do(command)

    @rule(command=CORRECTIONS)
    def correct(self, command):
        self.do(command)

    @rule(deck=one_of(DECKS))
    def redraw(self, deck):
        shown = self.game.state.shown.get(deck)
        self.do(Redraw(deck, shown.id if shown else 0))

    @rule(back=st.integers(0, 2))
    def reroll(self, back):
        ledger = self.game.state.ledger
        self.do(Reroll(ledger[-1 - back].id if back < len(ledger) else 0))

    @rule(option=one_of(OPTIONS))
    def set_option(self, option):
        self.do(SetOption(*option))

    @rule()
    def scare(self):
        self.do(
            PanzerScare(
                (
                    panzer_scare.Tester("a platoon"),
                    *(panzer_scare.Tester(stand.name, stand.id) for stand in may_test(self.game.state)),
                )
            )
        )

    @precondition(lambda self: self.game.state.stands)
    @rule(which=index, status=one_of([*Status, None]))
    def change_a_stand(self, which, status):
        stands = (self.game.state.stands[which % len(self.game.state.stands)].id,)
        self.do(SetStatus(stands, status) if status else RemoveStands(stands))

    @precondition(lambda self: self.battle.current().questions)
    @rule(answers=st.lists(index, min_size=1, max_size=6), how=one_of(["answer"] * 4 + ["back", "by app"]))
    def answer(self, answers, how):
        for number in answers:
            if not (questions := self.battle.current().questions):
                break
            battle, question, task = self.battle, questions[0], questions[0].task
            if isinstance(question.need, Wanted) and not task:
                do(battle, NoEffect((question.attempt.command,)))
            elif task and not question.begun and (task.kind == TaskKind.SCARE or task.firer):
                do(battle, SkipTask(task.id))
            elif how == "back":
                do(battle, Back(question.id))
            elif how == "answer" and isinstance(need := question.need, NeedFace | NeedCard):
                cards = battle.state.decks[need.deck].cards if isinstance(need, NeedCard) else ()
                value = cards[number % len(cards)].key if cards else str(1 + number % need.sides)
                do(battle, Give(question.id, (value,)))
            else:
                # The app cannot draw from an empty pile.
                self.do(LetApp(question.id))

    @invariant()
    def cards_are_conserved(self):
        state = self.game.state
        for name, printed in rulebook().decks.items():
            held, wanted = Counter(state.decks[name].pile + state.decks[name].discards), +Counter(printed)
            if name == DeckName.FRENCH:
                swaps = held["none"] - wanted["none"]
                assert swaps >= 0
                wanted = +Counter(artillery=wanted["artillery"] - swaps, none=held["none"])
            assert held == wanted

    @invariant()
    def ids_are_unique_and_the_turn_is_shown(self):
        state = self.game.state
        for things in (state.stands, state.effects, state.tasks, state.ledger):
            assert len({thing.id for thing in things}) == len(things)
        assert players_view(Tables(rulebook()), Seen(self.game.journal, Viewer.TABLE), "").turn == f"Turn {state.turn}"


class DyleMachine(GameMachine):
    book = dyle_book()
    counters = one_of(["6-4", "2 x 1-6", "3", "6-6 First Army", "nonsense"])

    @initialize()
    def start(self):
        self.game = Game.create(self.path, "dyle", DyleStarted(True), self.path.parent / "backups")

    def do(self, command):
        with suppress(Refusal):
            if outcome := command.run(self.book, self.game.state):
                self.game.commit(Entry("action", (outcome,)))

    @rule(phases=small)
    def go_on(self, phases):
        threatened = self.game.state.threatened_on
        for _ in range(phases):
            self.do(d.NextPhase())
        assert self.game.state.threatened_on == threatened

    @rule(result=one_of([None, "Draw"]))
    def end_or_play_a_turn(self, result):
        self.do(d.EndGame(result))
        self.do(d.NextTurn())

    @rule(turn=small, phase=st.integers(-3, 6))
    def correct_the_phase(self, turn, phase):
        self.do(d.GoTo(turn, phase))

    @rule(threatened=st.booleans())
    def answer_the_check(self, threatened):
        self.do(d.AnswerCheck(threatened))

    @rule(hexes=st.lists(st.tuples(*[st.integers(-12, 12)] * 2), max_size=4), mark=one_of(["", *MARKS]))
    def sketch(self, hexes, mark):
        self.do(d.Sketch(tuple(hexes), mark))

    @rule(text=counters, strike=st.booleans())
    def garrison(self, text, strike):
        self.do(d.SendToParis(text))
        for counter in self.game.state.garrison[:strike]:
            self.do(d.StrikeFromGarrison(counter))

    @rule(text=counters, strike=st.booleans(), turn=st.none() | small, blocks=st.booleans())
    def history(self, text, strike, turn, blocks):
        self.do(d.RecordLosses(text))
        for counter in self.game.state.losses[:strike]:
            self.do(d.StrikeLoss(counter))
        self.do(d.ReachChannel(turn))
        self.do(d.SetParisOption(blocks))

    @invariant()
    def no_check_is_due_once_paris_is_threatened_and_a_hex_has_one_mark(self):
        state = self.game.state
        assert state.check_due is None or state.threatened_on is None
        assert len(dict(state.sketch)) == len(state.sketch)


TestBattle, TestDyle = BattleMachine.TestCase, DyleMachine.TestCase
TestBattle.settings = settings(max_examples=30, stateful_step_count=50)
TestDyle.settings = settings(max_examples=12, stateful_step_count=30)
