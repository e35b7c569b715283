"""A real battle on disk and the notebook, played side by side. Each method is one thing that someone at the table does."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count
from random import Random
from typing import NamedTuple

from attrs import evolve

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle import rolls as facts
from sedan_assistant.rules.battle.ledger import Fact
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.cards.tasks import ResolveTask, SkipTask
from sedan_assistant.rules.combat import panzer_scare
from sedan_assistant.rules.combat.attack import Attack, aim_of
from sedan_assistant.rules.combat.rally import Rally
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.corrections.by_hand import SetScare, SetTurn
from sedan_assistant.rules.corrections.of_cards import TakeBackCard
from sedan_assistant.rules.corrections.of_rolls import Reroll, SetTest, StrikeOut
from sedan_assistant.rules.forces.roster import AddStands, Clear, Line, Mark, SetStatus
from sedan_assistant.rules.pieces import STANDARD, DeckName, Side, Status, Strike, Unit
from sedan_assistant.rules.questions import NoEffect
from sedan_assistant.rules.scenario.outline import EndBattle
from sedan_assistant.rules.tables import combat_rules as chart
from sedan_assistant.rules.tables.answers import CARDS, with_answer
from sedan_assistant.rules.tables.model import Tables, UserTables
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.session.console import Console
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game
from sedan_assistant.storage.shipped import rulebook
from sedan_assistant.views.commands import Back, Give, Redo, Undo
from sedan_assistant.views.log_corrections import mark_of
from sedan_assistant.views.seats import BOARD, Players, Seat
from sedan_assistant.views.secrecy import Viewer
from tests.second_model import model, notebook, readings
from tests.second_model.notebook import BOMBARDMENT, FRENCH, GERMAN, ROSTER, VEHICLES, Deed, Page

SEATS = {"": BOARD} | {f"{who} x": Seat(Viewer(who), Players.ALL) for who in ("referee", GERMAN, FRENCH)}
TESTS = {
    True: facts.Test.PASSES,
    False: facts.Test.FAILS,
    "holds": facts.Test.HOLDS,
    "panics": facts.Test.PANICS,
    model.RAN_AWAY: facts.Test.RUNS,
    None: None,
}


def result_for(value):
    if value in model.SECOND:
        return chart.Result(marker=value)
    return chart.Result(None if value == model.NO_EFFECT else Status(value))


@cache
def made_up_tables():
    def bands(by_total):
        each = (
            chart.ResultBand(result_for(value), None if n == 1 else n, None if n == max(by_total) else n)
            for n, value in by_total.items()
        )
        return chart.ResultList(chart.Reading.TOTAL, tuple(each))

    pinned = chart.Modifier("Pinned", chart.Changes.ROLL, notebook.PINNED_FIRER, chart.When(firer_marker="pinned"))
    combat = chart.CombatRules(
        dice={"Foot": "d6", "Bombardment": f"d{notebook.BOMBARDMENT_DIE}"},
        modifiers=(pinned,),
        vehicles=bands(notebook.AT_VEHICLES),
        assault_others=bands(notebook.ASSAULT_ON_FOOT),
        marker_rules={
            marker: chart.MarkerRule(result_for(second), marker in model.LAPSING, marker in model.SITUATIONS)
            for marker, second in model.SECOND.items()
        },
        rally=chart.RallyRule("d6", model.RALLY_NEEDS),
        strikes_back=True,
        break_points={Side.FRENCH: notebook.BREAK_POINT},
    )
    return with_answer(Tables(rulebook(), UserTables(combat=combat)), CARDS, STANDARD, "0")


@dataclass(eq=False)
class Roll:
    """A roll as the notebook has it. Its deed holds its terms, its turn and its place."""

    command: object
    deed: Deed
    # A later roll with the same slot takes the place of this one.
    slot: object
    # Given the faces so far, returns the sides of the next die, or 0 once the roll is settled.
    next_die: Callable
    # Given the present page, the deed and all its faces, returns the next page.
    settle: Callable
    # Says whether a page still holds what the roll is for.
    has_subject: Callable = lambda page: True
    task: tuple = ()
    corrects: bool = False
    faces: list[int] = field(default_factory=list)
    seat: str = ""
    # When the roll was begun, by the notebook's clock, in which turn, and the app's id for it.
    begun: int = 0
    turn: int = 0
    id: int = 0


class Played(NamedTuple):
    """One action: the page that it led to, its number in the app's log, and the place of the deed that it first told of."""

    page: Page
    seat: str = ""
    when: int = 0
    number: int = 0
    tells_of: int = 0
    begun_by: str = ""


def in_turn(dice):
    return lambda faces: dice[len(faces)] if len(faces) < len(dice) else 0


class Beside:
    def __init__(self, folder):
        self.reached, self.trace = Counter(), []
        # This picks the seat for each step, among those that may take it.
        self.random, self._clock = Random(0), count(1)
        self._data, self._path = folder / "data", folder / "battle.sedan"
        data = DataFolder(self._data)
        data.save_tables(made_up_tables())
        self.session = BattleSession.new(data, self._path, 1, {"dice": "table", "cards": "table"})
        for side in (GERMAN, FRENCH):
            self.session.send(AddStands(Side(side), tuple(Line(1, ROSTER[t].name) for t in notebook.tags_of(side))))
        self.ids = {stand.tag: stand.id for stand in self.session.state.stands}
        self._sit_down()
        self.done, self.rolls = [Played(Page())], []
        # Each undone action with the rolls that its Undo took away, and all rolls that an Undo or a Redo may bring back.
        self.undone, self._taken_away = [], []
        # By seat, the faces that it has undone: the roll, and the roll's faces before.
        self._undone_faces, self._fates = {}, []

    @property
    def page(self):
        return self.done[-1].page

    def _sit_down(self):
        self.consoles = {name: Console(self.session, name, seat) for name, seat in SEATS.items()}
        for console in self.consoles.values():
            console.tell = lambda update: [each.follow(update) for each in self.consoles.values()]

    def _take(self, step, seat=None):
        """Returns the name of the console that took the step, and what the board was told."""
        if seat is None:
            seat = self.random.choice([n for n, c in self.consoles.items() if SEATS[n].may(step, c.scene())])
        self.reached[f"steps by {seat.partition(' ')[0] or 'the board'}"] += 1
        self.trace.append(f"    {seat or 'board'}: {type(step).__name__}")
        try:
            self.consoles[seat].take(step)
        except Refusal as refusal:
            if "tap once more" not in str(refusal):
                raise
            self.consoles[seat].take(step)
        self.trace[-1] += f" -> {self.consoles[seat].update.done} [{self.consoles[seat].update.message}]"
        return seat, self.consoles[""].update

    def _unit(self, tag):
        return Unit(Side(ROSTER[tag].side), self.ids[tag])

    def _begun(self):
        return {each.attempt.id: each for each in self.session.questions if each.begun}

    def _newest_fact(self):
        return next((each.id for each in self.session.journal.actions[-1].outcomes if isinstance(each, Fact)), 0)

    def _turn_page(self, page, seat, tells_of=0, corrects=False):
        """Notes the action that the app has just recorded."""
        was, number = self.page, len(self.session.journal.actions) - 1
        assert len(self.session.journal.standing()) == len(self.done) + 3, "one command is one undo step"
        self.done.append(Played(page, seat, next(self._clock), number, tells_of))
        self.undone.clear()
        self._undone_faces.clear()
        self.reached["actions while a face waits"] += any(roll.faces for roll in self.rolls)
        self._lose([roll for roll in self.rolls if not roll.has_subject(page)], seat)
        self._count(was, page, corrects)
        for tag, stand in page.stands.items() if corrects else ():
            old = was.stands[tag]
            if old.harm != stand.harm or (old.markers != stand.markers and not stand.lost):
                assert f"({tag})" in self.consoles[""].update.done, f"the correction does not name {tag}"

    def _count(self, was, page, corrects):
        for tag, stand in page.stands.items():
            old = was.stands[tag]
            seconds = (each for at, each in stand.seconds.items() if at not in old.seconds)
            self.reached.update(f"second markers: {'a marker' if each in model.SECOND else each}" for each in seconds)
            self.reached["lapses"] += page.turn > was.turn and bool(old.markers & model.LAPSING)
            self.reached["corrections that change a second marker"] += corrects and old.seconds != stand.seconds
            self.reached["corrections that change a loss"] += corrects and old.lost != stand.lost

    def _lose(self, rolls, seat):
        """Invariant 4: whoever closed these rolls with no answer is told so, and so is the seat of each."""
        for roll in rolls:
            self.rolls.remove(roll)
            self._taken_away.append(roll)
            self.reached["faces dropped with a word"] += bool(roll.faces)
            for name in {seat, roll.seat}:
                said = self.consoles[name].update.message
                if name in ("", roll.seat) and len(rolls) == 1:
                    assert all(str(face) in said.partition("showed")[2] for face in roll.faces[:20]), said
                assert any(words in said for words in ("drops", "takes", "no longer waits")), f"{name!r} is not told"

    def _act(self, command, page, seat=None, corrects=False):
        seat, _ = self._take(command, seat)
        self._turn_page(page, seat, corrects=corrects)

    def _note(self, command, kind, tag, value, turn=None):
        """Takes a step that has no dice."""
        seat, _ = self._take(command)
        deed = Deed(kind, next(self._clock), self.page.turn, {tag: value}, fact=self._newest_fact())
        page = replace(self.page.writing(deed), turn=turn or self.page.turn)
        self._turn_page(page, seat, deed.place if "by hand" in kind else 0)

    def _late(self, what, deed):
        self.reached[f"late: {what}"] += deed.place < max(self.page.deeds)

    # Rolls

    def _begin(self, roll, seat=None):
        rival = next((each for each in self.rolls if each.slot == roll.slot), None)
        seat, update = self._take(roll.command, seat)
        if rival and rival.command == roll.command:
            return rival
        if rival and rival.faces:
            self._lose([rival], seat)
        elif rival:
            # The same roll has been set up anew before any die fell.
            self.rolls.remove(rival)
        roll.seat, roll.begun, roll.turn = seat, next(self._clock), self.page.turn
        if roll.next_die([]):
            assert update.asked, "the roll was not asked for"
            roll.id = update.asked.attempt.id
            self._taken_away = [each for each in self._taken_away if each.id != roll.id]
            self.rolls.append(roll)
        else:
            self._settle(roll, seat)
        return roll

    def _settle(self, roll, seat):
        deed = replace(roll.deed, faces=tuple(roll.faces), fact=roll.deed.fact or self._newest_fact())
        self.reached["rolls that waited over a turn's end"] += roll.turn != self.page.turn
        self.reached["rolls that waited over other actions"] += roll.begun < self.done[-1].when
        page = roll.settle(self.page, deed, roll.faces).closing(roll.task)
        self._turn_page(page, seat, 0 if roll.corrects else deed.place, roll.corrects)
        self.done[-1] = self.done[-1]._replace(begun_by=roll.seat)

    def give(self, roll, *faces, seat=None):
        for face in faces:
            question = self._begun()[roll.id]
            assert question.need.sides == roll.next_die(roll.faces)
            by, _ = self._take(Give(question.id, (str(face),)), seat)
            roll.faces.append(face)
            if not roll.next_die(roll.faces):
                self.rolls.remove(roll)
                self._settle(roll, by)

    def back(self, roll):
        """Takes back the roll's last face, or with none gives the roll up."""
        self._take(Back(self._begun()[roll.id].id))
        if roll.faces:
            roll.faces.pop()
        else:
            self.rolls.remove(roll)

    def _new(self, kind, **parts):
        return Deed(kind, next(self._clock), self.page.turn, **parts)

    def _again(self, command, deed, next_die, settle):
        return Roll(command, deed, deed.place, next_die, settle, lambda page: deed.place in page.deeds, corrects=True)

    @staticmethod
    def _settle_attack(page, deed, faces):
        given = iter(faces)
        shots = (shot._replace(face=shot.face or next(given)).read_off() for shot in deed.shots)
        return page.writing(replace(deed, shots=tuple(shots)))

    def _aimed(self, attack, aim):
        strike = Unit(Side(aim.side), strike=Strike.BOMBARDMENT, draw=aim.card)
        firer, (target, *others) = strike if aim.firer == BOMBARDMENT else self._unit(aim.firer), aim.targets
        ends = {"firer": firer, "target": self._unit(target), "others": tuple(map(self._unit, others))}
        return evolve(attack, **ends, band=Band(aim.range), assault=aim.assault)

    def attack(self, aim, seat=None):
        """Returns the begun roll, or None where the Scare comes first."""
        page, command, ends = self.page, self._aimed(Attack(self._unit(1)), aim), (aim.firer, *aim.targets)
        begun = any(each.command == command and each.turn == page.turn for each in self.rolls)
        if aim.assault and not begun:
            scare, scares = page.scare, aim.side == GERMAN and VEHICLES[ends[0]] and not VEHICLES[ends[1]]
            called_off = scare and scare.assault == ends and scare.turn == page.turn and notebook.stops_assault(scare)
            if called_off or (scares and ("scare",) in page.tasks):
                return self._refused(command, seat)
            if scares and not scare:
                rivals = [each for each in self.rolls if each.slot == (ends, aim.card, page.turn)]
                seat, _ = self._take(command, seat)
                self._lose([each for each in rivals if each.faces], seat)
                self.rolls = [each for each in self.rolls if each not in rivals]
                return self._turn_page(page.opening(("assault", *ends), ("scare",)), seat)
        deed = self._new("shot", shots=tuple(notebook.shots_for(aim, page.stands)), aim=aim, card=aim.card)
        dice, task = [shot.die for shot in deed.shots], ("assault", *ends) if aim.assault else ("strike", aim.card)
        roll = Roll(command, deed, (ends, aim.card, page.turn), in_turn(dice), self._settle_attack, task=task)
        roll.has_subject = lambda page: not aim.card or aim.card in page.cards
        return self._begin(roll, seat)

    def _refused(self, command, seat):
        try:
            self._take(command, seat)
        except Refusal:
            self.reached["assaults refused for the Scare"] += 1
        else:
            raise AssertionError("The assault went ahead in spite of the Scare.")

    def _settle_rally(self, page, deed, faces):
        values = {tag: face >= model.RALLY_NEEDS for tag, face in zip(deed.rollers, faces, strict=True)}
        self.reached.update("rallies passed" if each else "rallies failed" for each in values.values())
        self.reached["rallies in cover"] += any(
            values[tag] and "in cover" in page.stands[tag].markers for tag in values
        )
        return page.writing(replace(deed, values=values))

    def rally(self, side, seat=None):
        deed = self._new("rally", rollers=self.page.may_rally(side))
        dice = in_turn([6] * len(deed.rollers))
        return self._begin(Roll(Rally((Side(side),)), deed, (side, deed.turn), dice, self._settle_rally), seat)

    def _settle_scare(self, page, deed, faces):
        self.reached["Scares"] += 1
        values = dict(zip(deed.rollers, map(model.scare_result, faces), strict=True))
        if page.scare:
            return page.with_scare(replace(deed, values=page.scare.values | values))
        return page.with_scare(replace(deed, values=values, assault=next(reversed(page.assaults), None)))

    def scare(self, *tags, seat=None):
        """Begins the Scare, or once it is rolled tests the stands that were forgotten."""
        units, dice = tuple(panzer_scare.Tester(stand=self.ids[tag]) for tag in tags), in_turn([6] * len(tags))
        if self.page.scare:
            deed = replace(self.page.scare, rollers=tags)
            roll = replace(self._again(panzer_scare.TestMore(units), deed, dice, self._settle_scare), slot="more")
        else:
            command, deed = panzer_scare.PanzerScare(units), self._new("scare", rollers=tags)
            roll = Roll(command, deed, "scare", dice, self._settle_scare, lambda page: not page.scare, ("scare",))
        return self._begin(roll, seat)

    def _sabotage(self, order):
        """Returns `next_die` and `settle` for a Sabotage among these AFVs. A lone AFV is the victim with no roll."""
        fails_on = {tag: ROSTER[tag].fails_sabotage_on for tag in order}

        def settle(page, deed, faces):
            victim = model.sabotage_victim(order, faces, fails_on) or next(iter(order), None)
            self.reached["Sabotages"] += bool(victim)
            return page.writing(replace(deed, rollers=order, values={victim: None} if victim else {}))

        return lambda faces: 0 if len(order) < 2 or model.sabotage_victim(order, faces, fails_on) else 6, settle

    def sabotage(self, card, order):
        task, command = ("sabotage", card), ResolveTask(card, tuple(self.ids[tag] for tag in order))
        roll = Roll(command, self._new("sabotage", card=card), task, *self._sabotage(order), task=task)
        roll.has_subject = lambda page: task in page.tasks
        return self._begin(roll)

    # Corrections

    def reroll(self, deed):
        self._late("re-roll", deed)
        if deed.kind == "shot":
            deed = replace(deed, shots=tuple(shot.unrolled() for shot in deed.shots))
            how = in_turn([shot.die for shot in deed.shots]), self._settle_attack
        elif deed.kind == "sabotage":
            how = self._sabotage(tuple(tag for tag in deed.rollers if not self.page.before(deed.place)[tag].harm))
        else:
            deed = replace(deed, rollers=tuple(tag for tag in deed.rollers if tag in deed.values))
            how = in_turn([6] * len(deed.rollers)), self._settle_rally if deed.kind == "rally" else self._settle_scare
        return self._begin(self._again(Reroll(deed.fact), deed, *how))

    def aim_anew(self, deed, aim):
        for part in ("firer", "targets", "range"):
            if getattr(aim, part) != getattr(deed.aim, part):
                self._late(f"other {part}", deed)
        shots = tuple(notebook.keeping_faces(notebook.shots_for(aim, self.page.before(deed.place)), deed.shots))
        command = self._aimed(aim_of(self.session.state.find_fact(deed.fact)), aim)
        dice = in_turn([shot.die for shot in shots if not shot.face])
        return self._begin(self._again(command, replace(deed, aim=aim, shots=shots), dice, self._settle_attack))

    @staticmethod
    def _with_result(page, place, number, value):
        shots = list(page.deeds[place].shots)
        shots[number] = shots[number]._replace(result=value, said=True)
        return page.writing(replace(page.deeds[place], shots=tuple(shots)))

    def set_result(self, deed, number, value):
        was = self.page.deeds[deed.place].shots[number].result
        self._late("other result" if was else "first result", deed)
        page = self._with_result(self.page, deed.place, number, value)
        self._act(SetResult(deed.fact, result_for(value), number), page, corrects=bool(was))

    def no_effect(self):
        """Says with one tap that no shot which lacks a result had any effect."""
        page = self.page
        for deed, number in self.page.results_wanted():
            page = self._with_result(page, deed.place, number, model.NO_EFFECT)
        commands = (each.attempt.command for each in self.session.questions)
        self._act(NoEffect(tuple(each for each in commands if isinstance(each, SetResult))), page)

    def set_test(self, deed, tag, value):
        """Gives a stand another result in a rally or the Scare. None says that it did not test."""
        self._late(f"{deed.kind} result", deed)
        deed, name = self.page.deeds[deed.place], self.session.state.stand(self.ids[tag]).label
        deed = replace(deed, values={each: v for each, v in (deed.values | {tag: value}).items() if v is not None})
        page = self.page.with_scare(deed) if deed.kind == "scare" else self.page.writing(deed)
        self._act(SetTest(deed.fact, self.ids[tag], name, TESTS[value]), page, corrects=True)

    def strike_out(self, deed):
        """Striking out the Scare puts an assault that still waits back behind it."""
        self._late("strike out", deed)
        page = self.page.striking(deed.place)
        page = page.opening(("scare",)) if deed.kind == "scare" and page.assaults else page
        self._act(SetScare(False) if deed.kind == "scare" else StrikeOut(deed.fact), page, corrects=True)

    def take_back(self, card):
        page = self.page.closing(("strike", card), ("sabotage", card))
        places = [deed.place for deed in page.deeds.values() if deed.card == card]
        self.reached["late: card taken back with its facts"] += bool(places)
        page = replace(page.striking(*places), cards={each: d for each, d in page.cards.items() if each != card})
        self._act(TakeBackCard(card), page, corrects=True)

    def change_and_change_back(self, change, change_back):
        """Invariant 2. The log gains two lines, and all else is as it was."""

        lines = list(self.session.journal.standing())

        def shown():
            session, told = self.session, readings.json_of(self.session)
            marks = [bool(mark_of(action, session.state)) for action in lines]
            tiles = readings.tiles_of(self.consoles[""])
            return told["stands"], tiles, readings.report_of(session), readings.survivors_of(session), marks

        before = shown()
        change()
        self.check()
        change_back()
        for was, now in zip(before, shown(), strict=True):
            assert was == now, f"{was} became {now}"
        self.reached["changed and changed back"] += 1

    # All else

    def draw(self, deck):
        """Draws a real card: Sabotage from the event deck, or a bombardment from a side's. Returns the app's id for it."""
        seat, update = self._take(Draw(DeckName(deck)))
        self._take(Give(update.asked.id, ("sabotage" if deck == "event" else "artillery",)), seat)
        card = self.session.state.shown[DeckName(deck)].id
        page = replace(self.page, cards={**self.page.cards, card: deck})
        if deck == "event" or not all(page.stands[tag].in_reserve for tag in notebook.tags_of(notebook.enemy_of(deck))):
            page = page.opening(("sabotage" if deck == "event" else "strike", card))
        self._turn_page(page, seat)
        return card

    def skip(self, task):
        found = next(each.id for each in self.session.state.tasks if self._task_key(each) == task)
        self._act(SkipTask(found), self.page.closing(task))

    def mark(self, tag, marker):
        self._note(Mark(self.ids[tag], marker), "mark by hand", tag, marker)

    def clear(self, tag, marker):
        self._note(Clear(self.ids[tag], marker), "clear by hand", tag, marker)

    def harm(self, tag, harm):
        """None puts the stand back in action, on the table."""
        seat, _ = self._take(SetStatus((self.ids[tag],), Status(harm or model.ON_TABLE)))
        deed = self._new("harm by hand", values={tag: harm}, fact=self._newest_fact())
        page = self.page.writing(deed)
        self._turn_page(page if harm else page.writing(self._new("reserve", values={tag: False})), seat, deed.place)

    def reserve(self, tag, goes):
        self.reached["harmed stands into reserve"] += goes and bool(self.page.stands[tag].harm)
        self._note(SetStatus((self.ids[tag],), Status.OFF_TABLE if goes else Status.ON_TABLE), "reserve", tag, goes)

    def go_to_turn(self, turn):
        now = self.page.turn
        self.reached["turns set back"] += turn < now
        command = NextTurn() if turn == now + 1 else SetTurn(turn)
        self._note(command, "turn ends" if turn > now else "turn set back", None, None, turn)

    def end_battle(self):
        """Ends the battle, which drops every question."""
        asked = bool(self.session.questions)
        seat, _ = self._take(EndBattle("A draw"), "")
        assert ("no longer waits" in self.consoles[""].update.message) == asked
        self._lose(self.rolls[:], seat)
        self._turn_page(replace(self.page, tasks={}, dropped=frozenset(self.page.deeds), over=True), seat)

    def play_on(self):
        self._act(EndBattle(None), replace(self.page, over=False), "")

    def _take_up_rolls(self):
        """An Undo or a Redo may bring back a roll that was taken away."""
        back = [roll for roll in self._taken_away if roll.id in self._begun()]
        self._taken_away = [roll for roll in self._taken_away if roll not in back]
        self.rolls += back

    def may_undo(self, seat):
        undoes = self.consoles[seat].update.undoes
        return undoes == "the last face" or (bool(undoes) and len(self.done) > 1)

    def undo(self, seat=""):
        of_a_face = self.consoles[seat].update.undoes == "the last face"
        _, update = self._take(Undo(), seat)
        if of_a_face:
            roll = next(each for each in self.rolls if each.id == update.asked.attempt.id)
            self._undone_faces.setdefault(seat, []).append((roll, roll.faces[:]))
            assert f"face {roll.faces.pop()}" in update.done
            self.reached["faces undone"] += 1
            return
        played = self.done.pop()
        assert SEATS[seat].side is None or seat in (played.seat, played.begun_by), "a side undoes only its own action"
        gone = [roll for roll in self.rolls if roll.id not in self._begun()]
        assert all(played.when < roll.begun for roll in gone), "a roll cannot rest on an action that came after it"
        self._lose(gone, seat)
        self._take_up_rolls()
        self.undone.append((played, gone))
        self._undone_faces.clear()
        self.reached["actions undone"] += 1

    def redo(self, seat=""):
        _, update = self._take(Redo(), seat)
        if update.done.startswith("Redone: the face"):
            undone = self._undone_faces[seat]
            roll, faces = undone.pop()
            assert roll in self.rolls and roll.faces == faces[:-1], "Redo overwrote what was done to the roll since"
            roll.faces = faces
            return
        played, gone = self.undone.pop()
        self.done.append(played)
        self._take_up_rolls()
        assert all(roll in self.rolls for roll in gone), "Redo brings back what its Undo took away"
        self._lose([roll for roll in self.rolls if roll.id not in self._begun()], seat)
        self.reached["actions redone"] += 1
        self.reached["rolls brought back by Redo"] += len(gone)

    def restart(self):
        self.session.close()
        data = DataFolder(self._data)
        self.session = BattleSession(Game.open(self._path, data.backups), data)
        self._sit_down()
        self.trace.append("    restart")
        self.reached["restarts while a face waits"] += any(roll.faces for roll in self.rolls)

    # Checks

    def check(self):
        """Invariants 1, 3 and 4. The page's stands come from playing its corrected history from scratch."""
        page, told = self.page, readings.json_of(self.session)
        readings.check_json(told, page)
        readings.check_tiles(self.consoles[self.random.choice(list(SEATS))], page)
        readings.check_report(self.session, page)
        # Making the next battle is slow, so it is read only when a stand's fate has changed.
        if (fates := [(stand.harm, stand.in_reserve) for stand in page.stands.values()]) != self._fates:
            self._fates = fates
            readings.check_next_battle(self.session, page)
        self._check_marks()
        self._check_questions(told["open"])
        self.reached["checks"] += 1

    def _check_marks(self):
        """A log line is marked once it is no longer true, and is not marked while nothing about it has changed."""
        for played in (each for each in self.done if each.tells_of):
            place, mark = played.tells_of, mark_of(self.session.journal.actions[played.number], self.session.state)
            then, now = played.page.deeds[place], self.page.deeds.get(place)
            if now is None:
                assert mark == ("Taken back" if then.card and then.card not in self.page.cards else "Struck out")
            elif then == now:
                assert bool(mark) == (played.page.credit(place) != self.page.credit(place)), f"the mark of {then}"
            elif any(event not in now.events for event in then.events if event.value is not None or not then.shots):
                assert mark, f"no mark on {then}"

    def _task_key(self, task):
        tags = {stand: tag for tag, stand in self.ids.items()}
        if task.kind == "assault":
            return "assault", tags[task.firer.stand], tags[task.target.stand]
        return ("scare",) if task.kind == "scare" else (task.kind.value, task.draw)

    def _check_questions(self, in_json):
        page, asked = self.page, Counter()
        for each in self.session.questions:
            attempt, command = each.attempt, each.attempt.command
            if each.begun:
                asked["roll", attempt.id, attempt.turn, *(int(answer.value) for answer in attempt.answers)] += 1
            elif each.task:
                asked[self._task_key(each.task)] += 1
            else:
                asked["result", command.attack, command.place, each.turn] += 1
        hidden = [("assault", *ends) for ends in page.assaults if ("scare",) in page.tasks]
        expected = [("roll", roll.id, roll.turn, *roll.faces) for roll in self.rolls]
        expected += [task for task in page.tasks if task not in (*hidden, *(roll.task for roll in self.rolls))]
        expected += [("result", deed.fact, number, deed.turn) for deed, number in page.results_wanted()]
        assert asked == Counter(expected), f"the app asks {sorted(asked, key=str)}, not {sorted(expected, key=str)}"
        assert [each["turn"] for each in in_json] == sorted(each.turn for each in self.session.questions)
        for name in ("", "referee x"):
            assert self.consoles[name].update.questions == self.session.questions
        for roll in self.rolls:
            seats = [n for n, c in self.consoles.items() if any(q.attempt.id == roll.id for q in c.update.questions)]
            assert roll.has_subject(page) and roll.seat in seats
            assert "german x" not in seats or roll.deed.kind not in ("scare", "sabotage")
