"""The Panzer Scare, one instruction at a time."""

from contextlib import suppress

from sedan_assistant.importing.armies.scare_units import testers_in
from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules import odds
from sedan_assistant.rules.battle.rolls import ScareRolled, Test, scare_of
from sedan_assistant.rules.battle.state import State, TaskKind
from sedan_assistant.rules.cards.tasks import SkipTask
from sedan_assistant.rules.combat.panzer_scare import PanzerScare, Tester, TestMore, may_test, scare_task
from sedan_assistant.rules.corrections.by_hand import SetScare
from sedan_assistant.rules.corrections.of_rolls import Reroll
from sedan_assistant.rules.pieces import Kind, Side, Stand, Unit, unit_of
from sedan_assistant.views.blocks import Block, Diagram, Look, PageView, Row, Say, Shape, UnitList, said
from sedan_assistant.views.board import TileMark, short_name, silhouette
from sedan_assistant.views.desk import Page, Scene, toggled
from sedan_assistant.views.offers import Change, Input, Move, Offer, Open, Several, TextEntry, Typed, Window, change
from sedan_assistant.views.secrecy import Viewer
from sedan_assistant.views.situation import scare_edge, scare_in_short, scare_measure
from sedan_assistant.views.wording import counted, length, percent

_QUICK_COUNTS = 8
_FOOT = silhouette(Side.FRENCH, Kind.FOOT, "")
# The board offers this whether or not any stand is hidden. A phone that runs the Scare has their tiles.
_ANY_HIDDEN = Offer("Add any hidden stands…", Open(Window.SECRETS, ("hidden",)))
_NOBODY = {"measuring": False, "testers": (), "others": "", "hidden": ()}


def scare_page(scene: Scene) -> PageView:
    if scene.desk.measuring or (scene.unbegun(TaskKind.SCARE) and not scene.state.scare_spent):
        return _measure(scene)
    return _result(scene) if scene.state.scare_spent else _before(scene)


def untested(state: State) -> list[Stand]:
    last = scare_of(state)
    tested = {test.stand for test in last.tests} if last else set()
    return [stand for stand in may_test(state) if stand.id not in tested]


def _picked(scene: Scene) -> tuple[int, ...]:
    """Returns the picked stands, the assaulted one first. A waiting assault's target is picked on every console."""
    task = scare_task(scene.state)
    return tuple(dict.fromkeys((*([task.stand] if task and task.stand else []), *scene.desk.testers)))


def scare_tap(scene: Scene, unit: Unit) -> Change:
    desk = scene.desk
    if any(stand.id == unit.stand for stand in untested(scene.state)):
        return change(measuring=True, asked=True, testers=toggled(desk.testers, unit.stand))
    if unit.side == Side.FRENCH and unit.type and _is_bare_tester(scene, unit) and (desk.others or "0").isdecimal():
        return change(measuring=True, others=str(int(desk.others[:3] or 0) + 1))
    raise Refusal("Only French Foot and guns on the table take the Scare, and each only once.")


def _is_bare_tester(scene: Scene, unit: Unit) -> bool:
    return scene.tables.by_key["afv"].find(unit.type) is None


def roll_scare(scene: Scene) -> PanzerScare | TestMore:
    state, desk, picked = scene.state, scene.desk, _picked(scene)
    units = tuple(Tester(stand=stand.id) for stand in untested(state) if stand.id in picked)
    units += tuple(tester for tester in testers_in(state, desk.others) if tester.stand not in picked)
    units += tuple(Tester(stand=each) for each in desk.hidden if all(unit.stand != each for unit in units))
    if not (last := scare_of(state)):
        return PanzerScare(units)
    # A bare count goes on from the units that have tested.
    numbers = iter(range(len(last.tests) + 1, len(last.tests) + len(units) + 1))
    counts = desk.others.strip().isdecimal()
    return TestMore(tuple(Tester(f"Unit {next(numbers)}") if counts and not each.stand else each for each in units))


def _before(scene: Scene) -> PageView:
    values, foot = scene.tables.book.scare, [s for s in may_test(scene.state) if s.kind == Kind.FOOT]
    radius = length(values.radius_cm, scene.settings.inches)
    blocks = (
        Say("The Panzer Scare", "title"),
        Say("It happens once a game: the first time that German armour assaults French Foot.", "body"),
        Diagram(Shape.CIRCLE, radius, _FOOT, f"Each French Foot and gun within {radius} tests."),
        Say("When it does, tap the Foot that is assaulted." if foot else "It has not happened yet.", "muted"),
        Row("Panzer Scare", (Offer("It is happening now", change(measuring=True, asked=True), tone="go", key="P"),)),
    )
    return PageView(blocks, said(*blocks), marks={unit_of(s): TileMark(lit=True) for s in foot}, picks=bool(foot))


def _measure(scene: Scene) -> PageView:
    state, desk, values, settings = scene.state, scene.desk, scene.tables.book.scare, scene.settings
    radius, able, again = length(values.radius_cm, settings.inches), untested(state), state.scare_spent
    picked = _picked(scene)
    centre = next((stand for stand in able if stand.id in picked[:1] and not again), None)
    named = shorten(centre.label, 40) if centre else "the assaulted unit"
    if not able:
        then = (
            "How many more are within reach?"
            if again
            else "It is unit 1. Count on with each French Foot and gun within reach."
        )
    elif again:
        then = "Tap the stand that was forgotten."
    else:
        then = f"Tap {'' if centre else 'it, and then '}each French Foot and gun within reach."
    units: tuple[Tester, ...] = ()
    with suppress(Refusal):
        units = tuple(unit for unit in roll_scare(scene).units if not unit.stand or state.find_stand(unit.stand))
    holds, runs = odds.scare_nobody_fails(values, len(units)), odds.scare_somebody_runs(values, len(units))
    roll = Offer(
        f"Roll for {counted(len(units), 'unit')}" if units else "Roll",
        Typed(Input.TESTERS, desk.others) if units or desk.others or again else None,
        tone="go",
        name=f"Roll the Scare for {counted(len(units), 'unit')}"
        + (f". Nobody fails {percent(holds)}, somebody runs {percent(runs)}" if units and settings.odds else ""),
    )
    leave = Offer("Cancel", change(measuring=False) if again else change(page=Page.SHOT, **_NOBODY))
    if (question := scene.unbegun(TaskKind.SCARE)) and question.task:
        skipped = Several((SkipTask(question.task.id), change(page=Page.SHOT, **_NOBODY)))
        leave = Offer("Not this time", skipped, name="This assault sets off no Scare")
    hint = "or their numbers" if able else "or their names"
    entry = TextEntry("Units that test: a count, tags or names", hint, Typed(Input.TESTERS), None, desk.others)
    counts = (Offer(str(n), change(others=str(n)), chosen=str(n) == desk.others) for n in range(1, _QUICK_COUNTS + 1))
    measure = scare_measure(scene.tables.book, settings.inches)
    blocks: tuple[Block, ...] = (
        Say(f"Measure {radius} from {named}.", "title"),
        Say(then, "body"),
        Say(
            f"Each rolls a d{values.die}: on {values.panics} it panics, and on {values.runs} it runs away.",
            "small",
            spare=True,
        ),
        Diagram(Shape.CIRCLE, radius, silhouette(Side.FRENCH, centre.kind, centre.type) if centre else _FOOT, measure),
        *([] if able else [Row("How many units", tuple(counts), rolls=False, exclusive=True)]),
        Row("Hidden stands", (_ANY_HIDDEN,), Look.LINKS, rolls=False),
        Row("Panzer Scare", (leave, roll), entry=entry),
    )
    chosen = {unit.stand for unit in units} | set(picked)
    marks = {unit_of(stand): TileMark(picked=stand.id in chosen, lit=True) for stand in able}
    return PageView(blocks, ("Panzer Scare", *said(*blocks)), measure, marks, picks=True, answer=entry)


def _result(scene: Scene) -> PageView:
    state, last = scene.state, scare_of(scene.state)
    done = Offer("Done", Move.DONE, tone="go")
    undo = Offer("Not rolled yet", SetScare(False), name="Correction: the Scare is not yet rolled")
    if last is None:
        spent = (Say("The Panzer Scare", "title"), Say("It was marked as spent. It happens once a game.", "body"))
        return PageView((*spent, Row("Panzer Scare", (undo, done))), said(*spent))
    edge = length(last.edge_cm, scene.settings.inches)
    orders = {
        Test.RUNS: ("Remove from play", "event"),
        Test.PANICS: (f"Move to {edge} from the French edge", "sequence"),
        Test.HOLDS: ("Hold", "french"),
    }
    lists = {
        result: tuple((short_name(state, t), t.roll.total) for t in last.tests if t.result == result)
        for result in orders
    }
    blocks: list[Block] = [UnitList(*orders[result], units) for result, units in lists.items() if units]
    if len(blocks) < len(orders):
        blocks.insert(0, Say(scare_in_short(last), "turn", spare=True))
    fresh = last.turn == state.turn
    measure = scare_edge(scene.tables.book, scene.settings.inches) if lists[Test.PANICS] and fresh else ""
    if measure:
        blocks.append(Diagram(Shape.EDGE, edge, _FOOT, f"{measure} Our ruling: one that is nearer already stays."))
    blocks.append(
        Say(
            _what_next(last, scene.desk.testers[:1])
            if fresh
            else f"That was on turn {last.turn}. It happens once a game.",
            "bold",
        )
    )
    if fresh and scene.journal.viewer == Viewer.BOARD:
        blocks.append(Say("A hidden stand that holds is not listed.", "muted", spare=True))
    more = Offer("Test one more", change(measuring=True, asked=True, others="", hidden=()))
    reroll = Offer("Re-roll", Reroll(last.id), name="Re-roll the Scare")
    notes = {Test.RUNS: "Ran away", Test.PANICS: "Panicked", Test.HOLDS: "Held"}
    marks = {
        Unit(Side.FRENCH, test.stand): TileMark(
            face=test.roll.total, note=notes[test.result], tone=orders[test.result][1], urgent=test.result != Test.HOLDS
        )
        for test in last.tests
        if test.stand and fresh
    }
    row = Row("Panzer Scare", (more, reroll, done) if fresh else (undo, done))
    return PageView((*blocks, row), (measure,) if measure else (), measure, marks)


def _what_next(last: ScareRolled, first_tapped: tuple[int, ...]) -> str:
    """In a Scare that was begun by hand, the stand that this console tapped first is the assaulted one."""
    named = [test.result == Test.HOLDS for test in last.tests if test.stand in first_tapped and not last.assault]
    if last.stops_assault or named == [False] or all(test.result != Test.HOLDS for test in last.tests):
        return "The assaulted unit has gone. Our ruling: no assault is fought."
    held = named or (last.assault and last.assault.stand) or all(test.result == Test.HOLDS for test in last.tests)
    return "Then fight the assault." if held else "Then fight the assault, if the assaulted unit held."
