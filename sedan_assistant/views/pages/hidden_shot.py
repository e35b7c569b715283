"""The board's Attack page while a hidden stand is aimed. It says nothing of that stand, not even its dice."""

from attrs import evolve

from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.modifiers import Switch
from sedan_assistant.rules.forces.hiding import Reveal
from sedan_assistant.rules.forces.units import stand_for
from sedan_assistant.rules.pieces import SIDES, Unit
from sedan_assistant.rules.pieces.stands import HIDDEN
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.views.blocks import Duel, End, Look, PageView, RollShown, Row
from sedan_assistant.views.board import TileMark, short_of_cpts, silhouette
from sedan_assistant.views.desk import Scene
from sedan_assistant.views.offers import Move, Offer, change
from sedan_assistant.views.pages.questions import roll_page
from sedan_assistant.views.shots import switch_offers


def unseen_ends(scene: Scene, attack: Attack) -> tuple[int, ...]:
    return tuple(each for each in attack.names if each and not scene.state.find_stand(each))


def _end(scene: Scene, unit: Unit | None) -> End:
    if unit is None or (unit.stand and not scene.state.find_stand(unit.stand)):
        return End("muted", (HIDDEN if unit else "No target",), unseen=unit is not None)
    stand = stand_for(scene.tables, scene.state, unit)
    return End(stand.side, (stand.label,), unit.strike or silhouette(stand.side, stand.kind, stand.type))


def hidden_shot_page(scene: Scene, attack: Attack) -> PageView:
    hidden, side = unseen_ends(scene, attack), attack.firer.side
    target = next((each for each in attack.targets if each.stand in hidden), attack.target)
    ends = {side: _end(scene, attack.firer), side.enemy: _end(scene, target)}
    duel = Duel((ends[SIDES[0]], ends[SIDES[1]]), side)
    marks = {attack.firer: TileMark(firer=True), **dict.fromkeys(attack.targets, TileMark(target=True))}
    if question := scene.shot_question:
        asking = roll_page(scene, question)
        return asking._replace(blocks=(duel, *asking.blocks), marks=marks)
    assault = Offer("Assault", change(attack=evolve(attack, assault=not attack.assault)), chosen=attack.assault)
    # Only the plain switches are on offer, since any other would tell something of the hidden stand.
    plain = (each for each in scene.tables.user.combat.modifiers if not each.when and attack.use in each.uses)
    switches = switch_offers(
        (Switch(each, each.name in attack.modifiers, False) for each in plain),
        attack.modifiers,
        (),
        lambda on, _: change(attack=evolve(attack, modifiers=on)),
    )
    rolls = tuple(Offer(band.capitalize(), evolve(attack, band=band), tone="go") for band in Band)
    if attack.assault or attack.firer.strike:
        rolls = (Offer("Roll the assault" if attack.assault else "Roll the strike", attack, tone="go", key="A"),)
    step = "Measure, then tap the range to roll." if len(rolls) > 1 else "Tap the green button."
    hint = RollShown(hint=step if attack.target else "Now tap its target.", note="The roll reveals the hidden stand.")
    if short := short_of_cpts(scene.state, side, attack.cost(scene.tables, scene.state)):
        hint = RollShown(hint=short, warns=True)
    links = (Offer("Reveal it now, to see its dice", Reveal(hidden)), Offer("Cancel", Move.ESCAPE, key="Esc"))
    blocks = (
        duel,
        Row("Modifiers", (*([] if attack.firer.strike else [assault]), *switches), Look.SWITCHES, rolls=False),
        Row("Range. It rolls the shot", rolls, Look.TALL),
        hint,
        Row("Result", links, Look.LINKS, rolls=False),
    )
    return PageView(blocks, (f"Firer: {ends[side].names[0]}", f"Target: {ends[side.enemy].names[0]}"), marks=marks)
