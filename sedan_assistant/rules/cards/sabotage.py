"""Sabotage: round after round until one French AFV fails."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from attrs import evolve

from sedan_assistant.rules.battle.play import Play
from sedan_assistant.rules.battle.rolls import Sabotaged, Test, UnitRoll
from sedan_assistant.rules.battle.state import State, Task, as_it_was
from sedan_assistant.rules.forces.hiding import Reveal
from sedan_assistant.rules.forces.roster import uses_roster
from sedan_assistant.rules.pieces import Dice, Kind, Side, Stand, Status


def french_afvs(state: State) -> list[Stand]:
    """Returns the roster's French AFVs, or else those named for Sabotage, in the order last used."""
    in_roster = uses_roster(state)
    french = (stand for stand in state.stands if stand.side == Side.FRENCH and stand.kind == Kind.AFV)
    afvs = [stand for stand in french if stand.in_roster == in_roster or stand.id in state.unseen]
    last = state.last(Sabotaged)
    return in_order(afvs, last.order if last else ())


def eligible(state: State, order: Sequence[int] = ()) -> list[Stand]:
    """The AFVs that roll, hidden ones included. Those named in `order` come first, and unnamed hidden ones last."""
    able = (stand for stand in french_afvs(state) if stand.status == Status.ON_TABLE)
    return in_order(sorted(able, key=lambda stand: stand.is_hidden), order)


def in_order(stands: Iterable[Stand], order: Sequence[int]) -> list[Stand]:
    places = {stand: place for place, stand in enumerate(order)}
    return sorted(stands, key=lambda stand: places.get(stand.id, len(order)))


def sabotage(play: Play, task: Task, order: Sequence[int] = ()) -> None:
    def unrolled() -> Sabotaged:
        line = eligible(as_it_was(play.state, play.place, {each.id for each in french_afvs(play.state)}), order)
        # A re-roll is for the AFVs that rolled the first time.
        line = [stand for stand in line if stand.id in order or not play.state.find_fact(play.place)]
        limits = tuple(play.tables.sabotage_fails_on(stand.type) for stand in line)
        return Sabotaged(task, tuple(stand.id for stand in line), limits, id=play.place, turn=play.turn)

    terms, stands = play.fix(unrolled), {each.id: each for each in (*play.state.stands, *play.state.removed)}
    limits, line = dict(zip(terms.order, terms.limits, strict=True)), list(terms.order)
    if play.state.options["sabotage_order"] == "random":
        rest = sorted(each for each in line if not stands[each].is_hidden)
        hidden = [each for each in line if each not in rest]
        line = [rest.pop(play.chance.pick("sabotage order", len(rest))) for _ in range(len(rest))]
        for each in hidden:
            line.insert(play.chance.pick(f"sabotage order:{each}", len(line) + 1), each)
    tests = tuple(_rounds(play, [stands[each] for each in line], limits)) if line else ()
    victim = tests[-1].stand if tests else 0
    Reveal((victim,)).run(play)
    name = stands[victim].label if victim else ""
    play.record(evolve(terms, order=tuple(line), limits=(), tests=tests, victim=victim, name=name))


def _rounds(play: Play, line: list[Stand], limits: dict[int, int]) -> Iterator[UnitRoll]:
    # The app rolls for a lone AFV, so that the lack of a roll does not tell that no other is hidden.
    die, is_lone = Dice((play.book.sabotage_die,)), sum(not stand.is_hidden for stand in line) == 1
    for number in count(1):
        for stand in line:
            failing = "1" if limits[stand.id] == 1 else f"1-{limits[stand.id]}"
            purpose = f"Round {number}: {stand.label}, which fails on {failing}"
            if stand.is_hidden or is_lone:
                roll = play.chance.by_app(f"sabotage:{stand.id}", die)
            else:
                roll = play.chance.roll("sabotage", die, purpose, stand.id)
            fails = roll.total <= limits[stand.id]
            yield UnitRoll(stand.label, roll, Test.FAILS if fails else Test.PASSES, stand.id)
            if fails:
                return
