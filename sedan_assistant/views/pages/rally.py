"""The Rally page: who may rally and what they need, and then each stand's die on its tile."""

from attrs import evolve

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.rolls import Rallied, UnitRoll
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.combat.modifiers import amount
from sedan_assistant.rules.combat.rally import Rally, RallyPlan, may_rally, need_rally, rally_cost
from sedan_assistant.rules.corrections.of_rolls import Reroll
from sedan_assistant.rules.forces.roster import Clear
from sedan_assistant.rules.pieces import Dice, Side, Stand, Unit, signed, unit_of
from sedan_assistant.rules.tables.combat_rules import Changes, CombatRules, RallyRule, Use
from sedan_assistant.views.blocks import Block, Look, Needs, PageView, Row, Say, UnitList, said
from sedan_assistant.views.board import TileMark, short_name, short_of_cpts
from sedan_assistant.views.desk import Page, Scene, toggled
from sedan_assistant.views.offers import Move, Offer, Open, Several, Sign, Step, Window, change
from sedan_assistant.views.shots import switch_offers
from sedan_assistant.views.wording import counted, listed

_DONE = Offer("Done", Move.DONE)


def rally_step(combat: CombatRules, state: State, sides: tuple[Side, ...]) -> Step | None:
    """Returns the step of a Rally button, or None if no marked stand is yet to try this turn."""
    if not may_rally(combat, state, sides):
        return None
    is_free = combat.rally and not combat.cost(Use.RALLY)
    return Rally(sides) if is_free else change(page=Page.RALLY, rally=Rally(sides), reading=0)


def rally_page(scene: Scene) -> PageView:
    combat, rally, last = scene.tables.user.combat, scene.desk.rally, scene.state.find_fact(scene.desk.reading)
    if isinstance(last, Rallied):
        return _result(scene, last)
    sides, marked, able = rally.sides, _picked(scene), _may_be_picked(scene)
    title = Say(f"{sides[0].label} rally", "title", sides[0]) if len(sides) == 1 else Say("Rally", "title")
    blocks = _by_rule(scene, combat.rally) if combat.rally and able else _by_hand(combat, able, marked)
    spoken = (*said(title, *blocks), *(block.spoken for block in blocks if isinstance(block, Needs)))
    marks = {unit_of(stand): TileMark(lit=True, picked=stand in marked) for stand in able}
    return PageView((title, *blocks), spoken, marks=marks, picks=bool(able))


def _picked(scene: Scene) -> list[Stand]:
    """Returns the picked stands. With a rally rule, all yet to try start picked; otherwise the referee picks."""
    combat, rally = scene.tables.user.combat, scene.desk.rally
    return rally.trying(combat, scene.state) if combat.rally or rally.stands else []


def _may_be_picked(scene: Scene) -> list[Stand]:
    """Returns the stands that may be picked. Only a referee can pick a stand that has tried this turn."""
    combat = scene.tables.user.combat
    return (need_rally if combat.rally and scene.gives_results else may_rally)(
        combat, scene.state, scene.desk.rally.sides
    )


def _by_hand(combat: CombatRules, marked: list[Stand], picked: list[Stand]) -> tuple[Block, ...]:
    teach = [] if combat.rally else [Offer("Teach your rally rule", Open(Window.RULES, ("assault",)), sign=Sign.NEXT)]
    if not marked:
        return Say("No marked stand is yet to try this turn.", "bold"), Row("Rally", (*teach, _DONE))
    clear = Several((*(Clear(stand.id) for stand in picked), Move.DONE)) if picked else None
    row = Row("Rally", (*teach, _DONE, Offer(f"Clear {len(picked) or 'them'}", clear, tone="go")))
    return (
        Say("Roll by the master rules. Tap each lit stand that rallies, and then clear their markers.", "body"),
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
    if not plans:
        hint = "No marked stand is yet to try this turn. Tap one to let it try again."
        return Say(hint if rally.stands is None else "Tap each stand that is to try.", "bold"), Row("Rally", (_DONE,))
    costs = {
        s: sum(rally_cost(scene.tables.user.combat, p.stand) for p in plans if p.stand.side == s) for s in rally.sides
    }
    short = " ".join(filter(None, (short_of_cpts(scene.state, side, cost) for side, cost in costs.items())))
    price = f", {counted(cost, 'Cpt')}" if (cost := sum(costs.values())) else ""
    return (
        Needs("Each needs", tuple((listed(tags, 4), text) for text, tags in alike.items()), short),
        *([Row("Modifiers", tuple(switches), Look.SWITCHES, rolls=False)] if switches else []),
        Say("Tap a lit stand to leave it out, or to add it.", "muted", spare=True),
        Row("Rally", (_DONE, Offer(f"Roll for {counted(len(plans), 'stand')}{price}", rally, tone="go"))),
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
        UnitList(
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
        Say(f"The rally needs a total of {last.needs}{counting}. Each roll is on its tile.", "muted", spare=True),
        Row("Rally", (reroll, _DONE._replace(tone="go"))),
    )
    return PageView(blocks, marks={Unit(test.side, test.stand): _mark(test) for test in last.tests})


def rally_tap(scene: Scene, unit: Unit) -> Step:
    if all(stand.id != unit.stand for stand in _may_be_picked(scene)):
        raise Refusal("That stand cannot rally now.")
    picked = tuple(stand.id for stand in _picked(scene))
    return change(rally=evolve(scene.desk.rally, stands=toggled(picked, unit.stand)))
