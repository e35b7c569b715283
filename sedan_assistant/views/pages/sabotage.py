"""Sabotage, one instruction at a time: which French AFVs roll and in what order, and then the one that failed."""

from collections import Counter

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules import odds
from sedan_assistant.rules.battle.rolls import Sabotaged, Test
from sedan_assistant.rules.battle.state import State, Task, TaskKind
from sedan_assistant.rules.cards import sabotage
from sedan_assistant.rules.cards.tasks import ResolveTask, SkipTask
from sedan_assistant.rules.corrections.of_rolls import Reroll
from sedan_assistant.rules.forces.roster import AddFrenchAfv, RemoveStands, own_name, uses_roster
from sedan_assistant.rules.forces.units import stand_for
from sedan_assistant.rules.pieces import Kind, Side, Stand, Unit, unit_of
from sedan_assistant.views.blocks import Block, Diagram, Look, PageView, Row, Say, Shape, UnitList, said
from sedan_assistant.views.board import TileMark, silhouette, tally
from sedan_assistant.views.desk import Scene, toggled
from sedan_assistant.views.offers import Change, Move, Offer, change
from sedan_assistant.views.wording import counted, listed, percent

_QUICK_COUNTS = 6
_MOST_DICE = 16


def open_sabotage(scene: Scene) -> Task | None:
    """Returns the Sabotage task on show, or None if the page shows the last result."""
    reading = isinstance(scene.state.find_fact(scene.desk.reading), Sabotaged)
    question = None if reading else scene.unbegun(TaskKind.SABOTAGE)
    return question.task if question else None


def sabotage_page(scene: Scene) -> PageView:
    if task := open_sabotage(scene):
        return _line_up(scene, task)
    return _result(scene.state, scene.state.fact(scene.desk.reading, Sabotaged))


def sabotage_tap(scene: Scene, unit: Unit) -> Change | AddFrenchAfv:
    if any(stand.id == unit.stand for stand in sabotage.eligible(scene.state)):
        return change(order=toggled(scene.desk.order, unit.stand))
    if unit.side == Side.FRENCH and unit.type and stand_for(scene.tables, scene.state, unit).kind == Kind.AFV:
        return AddFrenchAfv(unit.type)
    raise Refusal("Only French AFVs that are on the table and can move risk Sabotage.")


def _named(stand: Stand, place: int) -> str:
    """Names an AFV by its tag, or by its place in the line where there is no roster and so no tags."""
    return f"{own_name(stand)} ({stand.tag})" if stand.in_roster else f"{own_name(stand)} (no. {place} to roll)"


def _line_up(scene: Scene, task: Task) -> PageView:
    state, bare = scene.state, not uses_roster(scene.state)
    line, shuffled = sabotage.eligible(state, scene.desk.order), state.options["sabotage_order"] == "random"
    if bare:
        step = "Tap the type of each French AFV on the table" + ("." if shuffled else ", in the French player's order.")
    else:
        step = "They roll in a random order." if shuffled else "To change the order, tap the lit AFVs one by one."
        step += " Each tile gives its risk." if scene.settings.odds else ""
        step = step if line else "No French AFV in view can still move."
    rule = Say(scene.tables.book.cards["sabotage"].text, "muted", spare=True)
    blocks: list[Block] = [Say("This looks like Sabotage!", "title", "event", spare=True), Say(step, "body"), rule]
    marks: dict[Unit, TileMark] = {}
    if bare:
        listing = tuple(
            Offer(f"{place}. {own_name(stand)}", RemoveStands((stand.id,)), name=f"Take {stand.label} off the list")
            for place, stand in enumerate(line, 1)
        )
        more = (
            Offer(f"+{n}", AddFrenchAfv(Kind.AFV.label, count=n), name=f"Add {counted(n, 'AFV')}", counts=True)
            for n in range(1, _QUICK_COUNTS + 1)
        )
        blocks.append(Row("AFVs of any type", tuple(more), lead="Or just a count", rolls=False))
        blocks += [Say("Tap one here to take it off the list.", "muted", spare=True)] if line else []
        blocks.append(Row("The AFVs that roll", listing, Look.LIST, rolls=False))
        counts, lost = Counter(stand.type for stand in line), tally(state, Side.FRENCH)
        if doubtful := listed(f"{lost[name]} × {name}" for name in counts if lost[name]):
            blocks.insert(2, Say(f"Lost so far: {doubtful}. Take any that is gone off the list.", "bold", "event"))
        types = (row.name for row in scene.tables.by_key["afv"].rows if row.side != Side.GERMAN)
        marks = {
            Unit(Side.FRENCH, type=name): TileMark(lit=True, note=f"{counts[name]} ×" if counts[name] else "")
            for name in types
        }
    else:
        chances = odds.sabotage_of(scene.tables, state, line) if scene.settings.odds else []
        order = tuple((_named(stand, place), 0) for place, stand in enumerate(line, 1))
        blocks += [UnitList("They roll" if shuffled else "They roll in this order", "french", order)] if line else []
        for place, stand in enumerate(line):
            note = " · ".join(
                filter(None, ("" if shuffled else f"#{place + 1}", percent(chances[place]) if chances else ""))
            )
            marks[unit_of(stand)] = TileMark(picked=stand.id in scene.desk.order and not shuffled, lit=True, note=note)
    label = f"Roll for {counted(len(line), 'AFV')}" if line else "There are none" if bare else "Settle it"
    roll = Offer(label, ResolveTask(task.id, tuple(stand.id for stand in line)), tone="go" if line else "")
    blocks.append(
        Row("Sabotage", (Offer("Skip", SkipTask(task.id), name="Skip this task"), Offer("Later", Move.DONE), roll))
    )
    return PageView(tuple(blocks), (*said(*blocks), label), marks=marks, picks=bool(marks))


def _result(state: State, last: Sabotaged) -> PageView:
    done = Offer("Done", Move.DONE, tone="go")
    if not last.victim:
        blocks: list[Block] = [Say("Sabotage: no effect", "title"), Say("No French AFV was at risk.", "body")]
        return PageView((*blocks, Row("Sabotage", (done,))))
    names = {
        stand.id: str(stand.tag) if stand.in_roster else shorten(own_name(stand), 20)
        for stand in filter(None, map(state.find_stand, last.order))
    }
    stand = next((each for each in state.stands + state.removed if each.id == last.victim), None)
    victim = _named(stand, last.order.index(stand.id) + 1) if stand else last.name
    failed = tuple((shorten(victim, 40), test.roll.total) for test in last.tests if test.result == Test.FAILS)
    passed = [(names.get(test.stand, test.name), test.roll.total) for test in last.tests if test.result == Test.PASSES]
    picture = Diagram(Shape.STAND, "", silhouette(Side.FRENCH, Kind.AFV, stand.type if stand else ""), victim)
    blocks = [picture, UnitList("Sabotage immobilises", "event", failed or ((victim, 0),))]
    if passed:
        heading = "Passed before it" if len(passed) <= _MOST_DICE else f"The last {_MOST_DICE} that passed before it"
        blocks.append(UnitList(heading, "french", tuple(passed[-_MOST_DICE:])))
    blocks.append(
        Say("No other AFV is harmed." if last.tests else "It was the only one at risk, so no die is rolled.", "muted")
    )
    reroll = [Offer("Re-roll", Reroll(last.id), name="Re-roll the Sabotage")] if last.tests else []
    # A tank that rolled in several rounds shows its last die.
    marks = {
        Unit(Side.FRENCH, test.stand): TileMark(face=test.roll.total, urgent=test.result == Test.FAILS)
        for test in last.tests
    }
    return PageView((*blocks, Row("Sabotage", (*reroll, done))), marks=marks)
