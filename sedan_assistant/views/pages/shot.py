"""The Attack page: the firer and the target, the range buttons that roll the shot, and the result."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from attrs import evolve

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.battle.attacks import AttackRolled, Caution
from sedan_assistant.rules.battle.state import TaskKind, as_it_was
from sedan_assistant.rules.cards.support import has_targets
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.modifiers import Switch, switches
from sedan_assistant.rules.combat.panzer_scare import is_called_off, scare_task, sets_off_scare
from sedan_assistant.rules.combat.rally import setbacks
from sedan_assistant.rules.combat.shot import Shot, plan_all
from sedan_assistant.rules.combat.weapons import asked_as, dice_of, kept_as, own_defence, row_of
from sedan_assistant.rules.forces.roster import Mark
from sedan_assistant.rules.forces.units import stand_for
from sedan_assistant.rules.pieces import MAX_MODIFIER, SIDES, Kind, Stand
from sedan_assistant.rules.pieces.dice import signed
from sedan_assistant.rules.questions import Question
from sedan_assistant.rules.tables.answers import VALUES
from sedan_assistant.rules.tables.cells import HMG
from sedan_assistant.rules.tables.combat_rules import Use, has_marker
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.views.blocks import Block, Duel, End, Look, Needs, PageView, RollShown, Row, Say
from sedan_assistant.views.board import TileMark, gun_menu, names_of, short_of_cpts, silhouette
from sedan_assistant.views.desk import Scene
from sedan_assistant.views.menus import other_gun
from sedan_assistant.views.needs import against, needs_heading, needs_text, shot_needs
from sedan_assistant.views.offers import (
    Change,
    Input,
    Menu,
    MenuOf,
    Move,
    Offer,
    Open,
    Several,
    Sign,
    Step,
    TextEntry,
    Typed,
    Window,
    change,
)
from sedan_assistant.views.pages.asked_once import change_offer
from sedan_assistant.views.pages.hidden_shot import hidden_shot_page, unseen_ends
from sedan_assistant.views.pages.questions import roll_page
from sedan_assistant.views.pages.shot_results import lacks_defence, result_blocks, volley_page
from sedan_assistant.views.pages.to_do import page_for
from sedan_assistant.views.pages.welcome import welcome
from sedan_assistant.views.shots import (
    band_words,
    barred_text,
    chance_words,
    range_measure,
    reach,
    switch_offers,
    weapon_label,
)
from sedan_assistant.views.wording import listed

T = TypeVar("T")
_FIRER, _TARGET = TileMark(firer=True), TileMark(target=True)
# The names of the rows that a phone lays out in its own way.
CORRECTING, SWITCHES, RANGES = "Correction", "Modifiers", "Range. It rolls the shot"
_DROP = Offer("Cancel the shot", Move.ESCAPE, key="Esc")


def adjusted(attack: Attack, **fields: Any) -> Change:
    return change(attack=evolve(attack, **fields), settled=False)


def shot_page(scene: Scene) -> PageView:
    desk, attack, shown, question = scene.desk, scene.desk.attack, scene.shot_on_show, scene.shot_question
    if attack is None and not desk.typed and not scene.state.last(AttackRolled):
        return welcome(scene)
    if attack and unseen_ends(scene, attack):
        return hidden_shot_page(scene, attack)
    shots = _planned(scene, attack, question) if attack else []
    shot, duel = next(iter(shots), None), _duel(scene, attack, shots)
    marks = {attack.firer: _FIRER, **dict.fromkeys(attack.targets, _TARGET)} if attack else {}
    if question:
        asking = roll_page(scene, question)
        how = _while_asking(scene, shot, question) if shot and question.attempt.command == attack else ""
        return asking._replace(blocks=(duel, *([Say(how, "muted")] if how else []), *asking.blocks), marks=marks)
    if shown and len(shown.shots) > 1 and not desk.extras:
        return volley_page(scene, shown, duel)
    ranges = Row(RANGES, tuple(_ranges(scene, attack, shots)), Look.TALL)
    measure = range_measure(shot.ranges, scene.settings.inches) if shot and shot.range_modifiers else ""
    if attack and shot and desk.extras:
        foot = _extras(scene, attack, shot)
    else:
        foot = result_blocks(scene, shown, shot) if shown else _next_step(scene, attack, shots)
    blocks = (*_correcting(scene), duel, _switches(scene, attack, shots), ranges, *foot)
    answer = foot[0].entry if desk.extras and isinstance(foot[0], Row) else None
    if shot is None or desk.settled:
        return PageView(blocks, marks={} if shown and shown.turn != scene.state.turn else marks, answer=answer)
    ends = (
        f"Firer: {shot.firer.label}",
        *(f"Target: {each.target.label}" for each in shots if each.target and not each.strikes_back),
    )
    needs = (block.spoken for block in foot if isinstance(block, Needs))
    return PageView(
        blocks, tuple(filter(None, (*ends, *_warnings(scene, shot), measure, *needs))), measure, marks, answer=answer
    )


def _correcting(scene: Scene) -> list[Row]:
    old = scene.state.find_fact(scene.desk.attack.corrects) if scene.desk.attack else None
    leave = Offer("Leave it as it was", Move.ESCAPE, key="Esc", lit=True)
    return [Row(CORRECTING, (leave,), lead=f"Correcting a shot of turn {old.turn}", rolls=False)] if old else []


def _planned(scene: Scene, attack: Attack, question: Question | None) -> list[Shot]:
    """Plans the shots. A corrected or waiting attack uses the stands as they were when it was fired."""
    place = attack.corrects or (question.attempt.id if question else 0)
    state = as_it_was(scene.state, place, attack.names) if place else scene.state
    try:
        return plan_all(scene.tables, state, attack)
    except Refusal:
        # A half-typed die or defence is no error yet. The roll will name what is wrong with it.
        return plan_all(scene.tables, state, evolve(attack, to_beat="", die=""))


def _while_asking(scene: Scene, shot: Shot, question: Question) -> str:
    where, terms, needs = f"At {shot.aim.band} range." if shot.range_modifiers else "", question.attempt.terms, ""
    if isinstance(terms, AttackRolled) and len(terms.shots) == 1:
        fixed, outcome = terms.shots[0], against(scene.tables.user.combat, shot.target)
        if text := needs_text(fixed.roll.dice, fixed.modifier + fixed.bonus, fixed.defence, shot.results, outcome):
            needs = f"{needs_heading(fixed.roll.dice, fixed.defence, shot.results)} {text}."
    return " ".join(filter(None, (where, *_warnings(scene, shot), needs)))


def _warnings(scene: Scene, shot: Shot) -> list[str]:
    combat = scene.tables.user.combat
    firer, target = shot.firer.label, shot.target.label if shot.target else ""
    said = {
        Caution.HAS_FIRED: f"{firer} has fired this turn.",
        Caution.FIRER_OUT: f"{firer} is not in play.",
        Caution.TARGET_OUT: f"{target} is not in play.",
        Caution.TARGET_LOST: f"{target} is lost already.",
    }
    # A marker that triggers a modifier is shown as that modifier's switch.
    counted_in = tuple(each.modifier.when.firer_marker for each in shot.switches if each.modifier.when)
    markers = [each for each in setbacks(combat, shot.firer) if not has_marker((*counted_in, shot.barred_by), each)]
    barred = [barred_text(firer, shot.barred_by, shot.aim.assault)] if shot.barred_by else []
    attack = scene.desk.attack
    cost = attack.cost(scene.tables, scene.state) if attack and not attack.corrects else 0
    short = short_of_cpts(scene.state, shot.firer.side, cost)
    warnings = [
        *barred,
        *([short] if short else []),
        *(said[each] for each in shot.cautions),
        *([f"{firer} is {', '.join(markers)}."] if markers else []),
    ]
    draw = shot.aim.firer.draw
    if scene.tables.value("aircraft_results") and any(
        t.id == draw and t.kind == TaskKind.AIRCRAFT for t in scene.state.tasks
    ):
        warnings.append("Its aircraft is not rolled yet, and decides its die. Roll that first, under To do.")
    if shot.aim.firer.strike:
        targets = (stand_for(scene.tables, scene.state, each) for each in shot.aim.targets)
        in_fire = (each for target in targets for each in switches(combat, scene.state, Use.FIRE, (shot.firer, target)))
        asks = (each.modifier for each in in_fire if each.by_itself and Use.SUPPORT not in each.modifier.uses)
        if left_out := dict.fromkeys(each.name for each in asks if each.when and each.when.target_marker):
            warnings.append(f"The chart leaves out {listed(left_out, 2)} for support cards.")
    return warnings


def _after(choices: Sequence[T], chosen: T | None) -> T:
    return choices[(choices.index(chosen) + 1) % len(choices)] if chosen in choices else choices[0]


def _end(stand: Stand, choice: Offer, art: str = "") -> End:
    # A calibre would run into the tag.
    tag = f"No. {stand.tag}{',' if stand.name[:1].isdecimal() else ''} " if stand.tag else ""
    names = tuple(tag + name for name in names_of(stand))
    return End(stand.side, names, art or silhouette(stand.side, stand.kind, stand.type), choice)


def _duel(scene: Scene, attack: Attack | None, shots: list[Shot]) -> Duel:
    shot = next(iter(shots), None)
    typed = Offer(scene.desk.typed, None, lit=True, name=f"Typed: {scene.desk.typed}") if scene.desk.typed else None
    if attack is None or shot is None:
        return Duel((End("muted", ("German stand",)), End("muted", ("French stand",))), between=typed)
    side = attack.firer.side
    ends = {side: _end(shot.firer, _weapon(scene, attack, shot), attack.firer.strike or "")}
    ends[side.enemy] = _end(shot.target, _defence(attack, shot)) if shot.target else End("muted", ("No target",))
    if attack.others and shot.target:
        names = listed((each.target.tag or each.target.name for each in shots if each.target), 4)
        ends[side.enemy] = ends[side.enemy]._replace(names=(names, f"{len(shots)} targets"), choice=None)
    swap = None
    if attack.target and not attack.firer.strike:
        # Swap sets up return fire, which keeps only the distance.
        back = Attack(attack.target, target=attack.firer, distance=attack.distance)
        back = evolve(back, corrects=0 if scene.desk.settled else attack.corrects)
        swap = Offer("Swap", adjusted(back), name="Swap the firer and the target")
    return Duel((ends[SIDES[0]], ends[SIDES[1]]), side, typed or swap)


def _own_die(scene: Scene, shot: Shot) -> Step | None:
    if shot.aim.die.strip():
        return change(extras=True)
    if shot.weapon and shot.weapon.die == HMG:
        return change_offer(scene.tables, VALUES, "hmg_die").does
    if (not shot.weapon or shot.weapon.column) and (found := row_of(scene.tables, shot.firer.type)):
        return Open(Window.RULES, (found[0].key, found[1].name, shot.weapon.column if shot.weapon else ""))
    kept = kept_as(scene.tables, shot.firer, shot.target, shot.aim.assault, shot.aim.firer.strike is not None)
    return change_offer(scene.tables, *kept).does


def _weapon(scene: Scene, attack: Attack, shot: Shot) -> Offer:
    """Returns the weapon button. A tap changes the weapon or, with only one, opens where that is entered."""
    if shot.weapon is None:
        return Offer(
            "No weapon known", adjusted(attack, weapon="") if shot.weapons else _own_die(scene, shot), sign=Sign.NEXT
        )
    label = weapon_label(scene.tables, shot.weapon)
    label += f", now {shot.dice}" if shot.dice != dice_of(scene.tables, shot.weapon) else ""
    if shot.aim.die.strip():
        return Offer(f"{label} this once", change(extras=True), sign=Sign.MORE)
    if shot.firer.kind == Kind.GUN and not (attack.firer.stand or attack.firer.strike):
        return Offer(label, gun_menu(scene.tables, attack.firer), sign=Sign.MORE, name=f"{label}. Choose another gun")
    if others := tuple(other_gun(scene.tables, shot.firer)) if not attack.assault or shot.weapon.column else ():
        own = (
            Offer(weapon_label(scene.tables, w), adjusted(attack, weapon=w.key), chosen=w == shot.weapon)
            for w in shot.weapons
        )
        swaps = (each._replace(does=Several((each.does, adjusted(attack, weapon="")))) for each in others if each.does)
        return Offer(
            label, Menu("Weapon", (*own, None, *swaps)), sign=Sign.MORE, name=f"Weapon: {label}. Choose another"
        )
    if len(shot.weapons) == 1:
        return Offer(label, _own_die(scene, shot), name=f"{label}. Change it in your rules")
    following = _after(shot.weapons, shot.weapon)
    name = f"Weapon: {label}. Change to {weapon_label(scene.tables, following)}"
    return Offer(
        label, adjusted(attack, weapon=following.key), sign=Sign.SWITCH, name=name, other=_own_die(scene, shot)
    )


def _defence(attack: Attack, shot: Shot) -> Offer:
    if attack.to_beat.strip():
        return Offer(f"Defence {attack.to_beat} this once", change(extras=True), sign=Sign.MORE)
    if not shot.facings:
        needed = shot.results.needs_defence
        return Offer(
            "Give its defence" if needed else "No defence given",
            change(extras=True, asked=True),
            lit=needed,
            sign=Sign.MORE,
        )
    following = _after(shot.facings, shot.facing)
    label = f"{shot.facing.name} {shot.defence}" if shot.facing else "Choose a facing"
    if shot.facing and shot.defence != shot.facing.value:
        label += f" (was {shot.facing.value})"
    if following == shot.facing:
        return Offer(label, change(extras=True), name=f"Defence: {label}")
    name = f"Defence: {label}. Change to {following.name} {following.value}"
    return Offer(label, adjusted(attack, facing=following.key), sign=Sign.SWITCH, name=name)


def _modifiers(attack: Attack, shots: list[Shot]) -> tuple[list[Offer], list[Offer]]:
    """Returns the modifiers that apply automatically, and then the rest."""
    own = [switch for each in shots if not each.strikes_back for switch in each.switches]
    back = [switch for each in shots if each.strikes_back for switch in each.switches if switch.by_itself]

    def offers(some: Iterable[Switch]) -> list[Offer]:
        return switch_offers(
            some, attack.modifiers, attack.off, lambda on, off: adjusted(attack, modifiers=on, off=off)
        )

    lit = {each.modifier.name: each for each in own if each.by_itself}
    rest = []
    for each in {each.modifier.name: each for each in own if each.modifier.name not in lit}.values():
        (offer,) = offers([each])
        if each.lacks and not (each.on or attack.others or attack.corrects):
            # A situation is put on the stand, and stays for later shots.
            stand, marker = each.lacks
            step = Several((Mark(stand.id, marker), adjusted(attack)))
            offer = Offer(
                f"{'Put' if marker.startswith('in ') else 'Mark'} {stand.tag} {marker}",
                step,
                name=f"Mark {stand.label} as {marker}: {offer.label}",
            )
        rest.append(offer)
    defender = switch_offers(back, (), attack.off_back, lambda _, off: adjusted(attack, off_back=off), "Defender: ")
    return offers(lit.values()), defender + rest


def _switches(scene: Scene, attack: Attack | None, shots: list[Shot]) -> Row:
    if attack is None:
        return Row(SWITCHES, look=Look.SWITCHES)
    combat, (lit, rest) = scene.tables.user.combat, _modifiers(attack, shots)
    assault = (
        []
        if attack.firer.strike
        else [Offer("Assault", adjusted(attack, assault=not attack.assault), chosen=attack.assault)]
    )
    given = ", ".join(filter(None, (signed(attack.extra) if attack.extra else "", attack.distance.strip()[:8])))
    name = "More: distance, defence and further modifier"
    more = Offer(
        given or "More", change(extras=not scene.desk.extras), chosen=bool(given) or None, sign=Sign.MORE, name=name
    )
    target = shots[0].target
    page = "others" if target and not target.kind.is_vehicle else "vehicles"
    untaught = not shots[0].results.bands if target else not (combat.vehicles.bands or combat.others.bands)
    teach = [Offer("Teach your hit chart", Open(Window.RULES, (page,)), sign=Sign.NEXT)] if untaught else []
    return Row(SWITCHES, (*assault, *lit, *rest, more, *teach), Look.SWITCHES, rolls=False)


def _held_up(scene: Scene, shot: Shot) -> tuple[str, str] | None:
    """Returns a button label and the reason, if the Panzer Scare keeps the assault from being rolled."""
    aim, state = scene.desk.attack, scene.state
    if aim is None or not aim.assault or aim.corrects:
        return None
    if shot.target and shot.target.id and is_called_off(state, aim):
        return "No assault", f"{shot.target.label} failed the Panzer Scare, so this assault is not fought."
    if scare_task(state) and sets_off_scare(state, aim, shot.firer, shot.target):
        return "Waiting for the Scare", scare_waits(scene)
    return None


def scare_waits(scene: Scene) -> str:
    who = (
        "you roll"
        if scene.runs_the_scare
        else "the French player rolls"
        if scene.gives_results
        else "the referee rolls"
    )
    return f"The assault waits until {who} the Panzer Scare."


def _ranges(scene: Scene, attack: Attack | None, shots: list[Shot]) -> Iterator[Offer]:
    if attack is None:
        yield from (Offer(band.capitalize(), None) for band in Band)
        return
    settings, shot = scene.settings, shots[0]
    if held := _held_up(scene, shot):
        task = scare_task(scene.state) if scene.runs_the_scare else None
        yield Offer("First, the Panzer Scare", page_for(task), tone="go") if task else Offer(held[0], None)
    elif not shot.range_modifiers:
        scare = attack.assault and not attack.corrects and sets_off_scare(scene.state, attack, shot.firer, shot.target)
        label = "First, the Panzer Scare" if scare else "Roll the assault" if attack.assault else "Roll the strike"
        label = "Put it right" if attack.corrects else f"Roll for {len(shots)} targets" if attack.others else label
        yield Offer(
            label,
            attack,
            chance_words(shot, 0) if settings.odds and not (attack.others or scare) else "",
            "go",
            key="A",
        )
    for band, by in shot.range_modifiers.items():
        far, chance = reach(shot.ranges, band, settings.inches), chance_words(shot, by) if settings.odds else ""
        sub = " · ".join(filter(None, (far, chance.partition(" ")[0] if far else chance)))
        lacks_target = attack.firer.stand and not attack.target and has_targets(scene.state, attack.firer.side)
        roll = evolve(attack, band=band) if _allows(shot, attack, band) and not lacks_target else None
        yield Offer(
            band_words(band, by),
            roll,
            sub,
            "" if Caution.TARGET_LOST in shot.cautions else "go",
            key="A" if band == attack.band else "",
        )


def _allows(shot: Shot, attack: Attack, band: Band) -> bool:
    try:
        return shot.ranges.band(attack.distance, band) == band
    except Refusal:
        # The roll will name what is wrong with the distance.
        return True


def _needs(scene: Scene, shots: list[Shot]) -> Needs | None:
    combat, first = scene.tables.user.combat, shots[0]
    if len(shots) == 1:
        lines = {band.capitalize(): shot_needs(combat, first, by) for band, by in first.range_modifiers.items()}
        lines = (
            lines if len(set(lines.values())) > 1 else {"": next(iter(lines.values()), shot_needs(combat, first, 0))}
        )
    else:
        names = (
            ["Assault", "Strike back"]
            if first.aim.assault
            else [f"On {s.target.tag or s.target.name}" for s in shots if s.target]
        )
        lines = {name: shot_needs(combat, each, 0) or "not known" for name, each in zip(names, shots, strict=True)}
    headings = {needs_heading(each.dice, each.defence, each.results) for each in shots if each.dice}
    if not (first.target and headings and set(lines.values()) - {"", "not known"}):
        return None
    if len(headings) > 1:
        said = (needs_heading(s.dice, s.defence, s.results).removeprefix("The ") if s.dice else "" for s in shots)
        lines = {name: f"{heading} {text}".strip() for (name, text), heading in zip(lines.items(), said, strict=False)}
    return Needs(headings.pop() if len(headings) == 1 else "What each needs", tuple(lines.items()))


def _next_step(scene: Scene, attack: Attack | None, shots: list[Shot]) -> tuple[Block, ...]:
    if attack is None:
        return RollShown(hint="Tap the firer, or type its tag."), Row("Result", look=Look.LINKS)
    shot = shots[0]
    estimated = shot.weapon and shot.weapon.origin == "estimated" and shot.dice
    offers = [Offer("Give its die…", _own_die(scene, shot))] if estimated else []
    for unit, stand in ((attack.firer, shot.firer), (attack.target, shot.target)):
        if unit and stand and unit.stand and not attack.others:
            label = f"Stand {stand.tag}" if stand.tag else shorten(stand.name, 16)
            offers.append(Offer(label, MenuOf(unit), sign=Sign.MORE, name=f"Mark or change {stand.label}"))
    row, warnings = Row("Result", (*offers, _DROP), Look.LINKS, rolls=False), " ".join(_warnings(scene, shot))
    if attack.corrects:
        then = "the right range" if shot.range_modifiers else "the green button"
        hint = RollShown(
            hint=f"Correct it, then tap {then}.", note="The shot keeps its faces if its dice are the same."
        )
        return (hint,)
    if held := _held_up(scene, shot):
        return RollShown(hint=held[1]), row
    if needs := _needs(scene, shots):
        more = "Tap any other target. " if attack.firer.strike else ""
        return needs._replace(heading=more + needs.heading, warning=warnings), row
    step = "Measure, then tap the range to roll." if shot.range_modifiers else "Tap the green button."
    if attack.firer.strike:
        step = "Tap any other target, and then roll." if shot.target else "Tap each stand that it falls on."
    elif not shot.target:
        step = "Now tap its target."
    note = "≈ means that the die is our estimate." if estimated else ""
    return RollShown(hint=warnings or step, note=note, warns=bool(warnings)), row


def _has_no_row(scene: Scene, shot: Shot) -> bool:
    """Whether the target's defence is one that the app asks for, and not a cell of the referee's table."""
    own = shot.target and own_defence(scene.tables, shot.target)
    return not shot.facings or bool(own and all(each.key.startswith("Defence|") for each in shot.facings))


def _remembering(scene: Scene, shot: Shot) -> Typed | None:
    """Returns the step that keeps the typed defence for every such target, if it can be kept."""
    if shot.target and shot.aim.to_beat.strip() and shot.defence is not None and _has_no_row(scene, shot):
        return Typed(Input.DEFENCE, shot.aim.to_beat, asked_as(shot.target))
    return None


def first_defence(scene: Scene) -> Typed | None:
    """Returns the step that keeps a defence which the chart needs and lacks, so that the referee gives it only once."""
    shot = _planned(scene, scene.desk.attack, None)[0] if scene.desk.attack and scene.gives_results else None
    return _remembering(scene, shot) if shot and not shot.facings and shot.results.needs_defence else None


def _extras(scene: Scene, attack: Attack, shot: Shot) -> tuple[Block, ...]:
    def step(label: str, by: int, name: str) -> Offer:
        return Offer(
            label,
            adjusted(attack, extra=max(-MAX_MODIFIER, min(MAX_MODIFIER, attack.extra + by))),
            name=name,
            counts=True,
        )

    keep, done, remember = list[Offer](), Offer("Done", change(extras=False)), _remembering(scene, shot)
    if remember and first_defence(scene):
        keep, done = [done._replace(label="This shot only")], done._replace(does=remember)
    elif remember:
        keep = [Offer("Remember it", remember, name=f"Remember it for {remember.question}")]
    distance = TextEntry("Distance", "such as 20 cm or 8 in", Typed(Input.DISTANCE), "cmines", attack.distance)
    to_beat = TextEntry("Number or die to beat", "such as 5 or d10", Typed(Input.TO_BEAT), "d", attack.to_beat)
    die = TextEntry("A die for this shot only", "another, for this shot only", Typed(Input.ONE_DIE), "d", attack.die)
    if lacks_defence(scene):
        # The roll on show is judged against this value, so it is sent only on Enter.
        to_beat = to_beat._replace(hint="such as 5 or d10, then Enter", text=None)
    fires_mg = shot.weapon and shot.weapon.die == HMG and shot.dice
    machine_gun = [Offer("MG's die…", _own_die(scene, shot), name="Change the HMG die")] if fires_mg else []
    steps = step("−1", -1, "Take one from the roll"), step("+1", 1, "Add one to the roll")
    added = f"Add to the roll: {signed(attack.extra) if attack.extra else 0}"
    return (
        Row("Defence", tuple(keep), lead="Defence", entry=to_beat, rolls=False),
        Row("Distance", tuple(machine_gun), lead="Distance", entry=distance),
        Row("Die", lead="Its die", entry=die),
        Row("Further modifier", (*steps, done), lead=added, rolls=False),
    )
