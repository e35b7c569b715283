"""The Rally page: who may rally and what they need, and then each stand's die on its tile."""

from attrs import evolve

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.rolls import Rallied, UnitRoll
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.combat.modifiers import amount
from sedan_assistant.rules.combat.rally import Rally, RallyPlan, may_rally
from sedan_assistant.rules.corrections.of_rolls import Reroll
from sedan_assistant.rules.forces.roster import Clear
from sedan_assistant.rules.pieces import Dice, Side, Stand, Unit, signed, unit_of
from sedan_assistant.rules.tables.combat_rules import Changes, CombatRules, RallyRule
from sedan_assistant.views.blocks import Block, Look, Needs, PageView, Row, Say, Verdict, said
from sedan_assistant.views.board import TileMark, short_name
from sedan_assistant.views.desk import Page, Scene
from sedan_assistant.views.offers import Move, Offer, Open, Sign, Step, Window, change
from sedan_assistant.views.shots import switch_offers
from sedan_assistant.views.wording import counted, listed

_DONE = Offer("Done", Move.DONE)


def rally_step(combat: CombatRules, state: State, sides: tuple[Side, ...]) -> Step | None:
    """What a Rally button does. None where no marked stand is yet to try this turn."""
    if not may_rally(combat, state, sides):
        return None
    return Rally(sides) if combat.rally else change(page=Page.RALLY, rally=Rally(sides), reading=0)


def rally_page(scene: Scene) -> PageView:
    combat, rally, last = scene.tables.user.combat, scene.desk.rally, scene.state.find_fact(scene.desk.reading)
    if isinstance(last, Rallied):
        return _result(scene, last)
    sides, marked = rally.sides, may_rally(combat, scene.state, rally.sides)
    title = Say(f"{sides[0].label} rally", "title", sides[0]) if len(sides) == 1 else Say("Rally", "title")
    blocks = _by_rule(scene, combat.rally) if combat.rally and marked else _by_hand(combat, marked)
    spoken = (*said(title, *blocks), *(block.spoken for block in blocks if isinstance(block, Needs)))
    marks = {unit_of(stand): TileMark(lit=True) for stand in marked}
    return PageView((title, *blocks), spoken, marks=marks, picks=bool(marked))


def _by_hand(combat: CombatRules, marked: list[Stand]) -> tuple[Block, ...]:
    teach = [] if combat.rally else [Offer("Teach your rally rule", Open(Window.COMBAT, ("rally",)), sign=Sign.NEXT)]
    row = Row("Rally", (*teach, _DONE._replace(tone="go")))
    if not marked:
        return Say("No marked stand is yet to try this turn.", "bold"), row
    return (
        Say("Roll by the master rules. Tap each lit stand that rallies, and its markers are cleared.", "body"),
        Say(f"{counted(len(marked), 'stand')} marked: {listed((stand.label for stand in marked), 5)}.", "bold"),
        row,
    )


def _by_rule(scene: Scene, rule: RallyRule) -> tuple[Block, ...]:
    rally, alike = scene.desk.rally, dict[str, list[int]]()
    plans = rally.plans(scene.tables, scene.state)
    for each in plans:
        alike.setdefault(_needs(each, rule), []).append(each.stand.tag)
    switches = switch_offers(
        (switch for each in plans for switch in each.switches),
        rally.on,
        rally.off,
        lambda on, off: change(rally=evolve(rally, on=on, off=off)),
    )
    return (
        Needs("By your rule, each needs", tuple((listed(tags, 4), text) for text, tags in alike.items())),
        *([Row("Modifiers", tuple(switches), Look.SWITCHES, rolls=False)] if switches else []),
        Say("To clear a stand with no roll, tap it.", "muted", spare=True),
        Row("Rally", (_DONE, Offer(f"Roll for {counted(len(plans), 'stand')}", rally, tone="go"))),
    )


def _needs(plan: RallyPlan, rule: RallyRule) -> str:
    face = rule.needs - plan.dice.plus - amount(plan.modifiers, Changes.ROLL)
    return f"{max(face, len(plan.dice.sides))} or more on a {Dice(plan.dice.sides)}"


def _mark(test: UnitRoll) -> TileMark:
    shown, added = test.roll.total - test.roll.plus, test.roll.plus + test.bonus
    working = f"{shown}{signed(added)}={test.total}".replace("-", "−") if added else str(shown)
    note = f"{working} {'rallies' if test.rallies else 'fails'}"
    one_die = len(test.roll.thrown) == 1
    return TileMark(
        face=shown if one_die else 0, sides=test.roll.sides[0], note=note, tone="go" if test.rallies else "sequence"
    )


def _result(scene: Scene, last: Rallied) -> PageView:
    cleared = dict.fromkeys(marker for test in last.tests if test.rallies for marker in test.markers)
    lists = ((f"Rallied: no longer {listed(cleared, 2)}", "go", True), ("Still marked", "sequence", False))
    verdicts = (
        Verdict(
            heading, tone, tuple((short_name(scene.state, test), 0) for test in last.tests if test.rallies == rallies)
        )
        for heading, tone, rallies in lists
    )
    passed, names = sum(test.rallies for test in last.tests), {m.name: 0 for t in last.tests for m in t.modifiers}
    counting = f", counting {listed(names, 4)}" if names else ""
    reroll = Offer("Re-roll", Reroll(last.id), name="Re-roll the rally")
    blocks: tuple[Block, ...] = (
        Say(f"{passed} of {len(last.tests)} {'rallies' if passed == 1 else 'rally'}", "turn"),
        *(each for each in verdicts if each.units),
        Say(f"Your rule needs a total of {last.needs}{counting}. Each roll is on its tile.", "muted", spare=True),
        Row("Rally", (reroll, _DONE._replace(tone="go"))),
    )
    return PageView(blocks, marks={Unit(test.side, test.stand): _mark(test) for test in last.tests})


def rally_tap(scene: Scene, unit: Unit) -> Clear:
    if all(
        stand.id != unit.stand for stand in may_rally(scene.tables.user.combat, scene.state, scene.desk.rally.sides)
    ):
        raise Refusal("Only the lit stands can rally now. Esc leaves the rally.")
    return Clear(unit.stand)
