"""The Attack page once the dice have fallen."""

from attrs import evolve

from sedan_assistant.refusal import shorten
from sedan_assistant.rules.battle.attacks import AttackRolled, ShotRolled, led_to
from sedan_assistant.rules.combat.attack import Attack, aim_of
from sedan_assistant.rules.combat.results import SetResult, results_on_offer
from sedan_assistant.rules.combat.shot import Shot
from sedan_assistant.rules.combat.weapons import asked_as
from sedan_assistant.rules.corrections.of_rolls import Reroll
from sedan_assistant.rules.pieces import Status, unit_of
from sedan_assistant.rules.tables.combat_rules import Result
from sedan_assistant.views.blocks import Block, Duel, Look, PageView, RollShown, Row
from sedan_assistant.views.board import TileMark
from sedan_assistant.views.desk import Scene
from sedan_assistant.views.log_corrections import aim_anew, result_menu
from sedan_assistant.views.offers import Input, Menu, Offer, Open, Sign, TextEntry, Typed, Window
from sedan_assistant.views.shots import ResultCard, credited, shot_card

# With more results than this, the board lists them as buttons.
_MOST_CARDS = 3


def judged_anew(scene: Scene, to_beat: str = "") -> Attack:
    """Returns the shot on show as an attack that keeps its faces and is judged by what the app now knows."""
    assert scene.shot_on_show
    attack = aim_of(scene.shot_on_show)
    return evolve(attack, to_beat=to_beat or attack.to_beat)


def lacks_defence(scene: Scene) -> bool:
    shown = scene.shot_on_show
    return shown is not None and shown.shots[0].total is not None and shown.shots[0].to_beat is None


def _card(scene: Scene, attack: AttackRolled, shot: ShotRolled) -> ResultCard:
    card = shot_card(shot, led_to(scene.state, attack.id, shot.target_id), advise=scene.gives_results)
    if shot.target_id and shot.result is None and not scene.gives_results:
        card = card._replace(working=f"{card.working} The referee will give the result.")
    card, past = credited(card, scene.state), attack.turn != scene.state.turn
    return card._replace(past=True, working=f"On turn {attack.turn}. {card.working}") if past else card


def _unfinished(scene: Scene, rolled: ShotRolled, shot: Shot | None) -> Row | None:
    """Offers what a shot with no result still needs, where the referee's bands could give it one."""
    if rolled.result or rolled.proposed or rolled.total is None or not (shot and shot.target and shot.results.bands):
        return None
    given = shot.results.read(rolled.roll.dice, rolled.roll.total, rolled.total - rolled.roll.total, rolled.to_beat)
    if given and given.decide:
        return None
    if shot.defence is not None or not shot.results.needs_defence:
        return Row("Your chart", (Offer("Read this roll off your chart", judged_anew(scene), lit=True),))
    kind = asked_as(shot.target)
    entry = TextEntry(f"Defence of {kind}", "such as 4 or d6", Typed(Input.DEFENCE, question=kind), "d")
    return Row("Its defence", lead=f"Defence of {shorten(kind, 20)}?", entry=entry)


def result_blocks(scene: Scene, attack: AttackRolled, shot: Shot | None) -> tuple[Block, ...]:
    def giving(result: Result) -> Offer:
        twice = result.aside and sum(each.label == result.label for each in results) > 1
        return Offer(f"{result.label}: {result.aside}" if twice else result.label, SetResult(attack.id, result))

    rolled = attack.shots[0]
    card, now = _card(scene, attack, rolled), rolled.result
    if scene.desk.attack is None and not card.past:
        card = card._replace(working=f"Last shot: {card.who}")
    reroll = Offer("Re-roll", Reroll(attack.id)) if rolled.total is not None else None
    correct = Offer("Change aim…", aim_anew(attack), name="Correct this shot's range, firer, target or modifiers")
    results = results_on_offer(scene.tables.user.combat, rolled)
    if rolled.read_by:
        # The worst come first, since the row's end folds away where there is little room.
        results.sort(key=lambda each: (each.fate != Status.DESTROYED, each.has_effect))
        others = (
            giving(each) for each in results if each not in (now, led_to(scene.state, attack.id, rolled.target_id))
        )
        return RollShown(card, beside=correct, id=attack.id), Row(
            "Result", (*others, *filter(None, [reroll])), Look.LINKS, "Change to"
        )
    offers = tuple(
        giving(each)._replace(chosen=each == now, lit=each == rolled.proposed and now is None) for each in results
    )
    if unfinished := _unfinished(scene, rolled, shot):
        card = card._replace(working=shot_card(rolled).working)
    naming = Offer("Name your markers…", Open(Window.RULES, ("markers", "new")))
    ways = correct._replace(label="Change its range, firer or target"), reroll, naming
    correct = Offer("Change shot…", Menu("This shot", tuple(filter(None, ways))), name="Correct or re-roll this shot")
    return (
        RollShown(card, beside=correct, id=attack.id),
        *filter(None, [unfinished]),
        Row("Result", offers, exclusive=True),
    )


def volley_page(scene: Scene, attack: AttackRolled, duel: Duel) -> PageView:
    """Returns the result page for a support card on several stands, or for an assault with its strike back."""
    marks, blocks, offers = {}, [], []
    for place, shot in enumerate(attack.shots):
        card, target = _card(scene, attack, shot), scene.state.find_stand(shot.target_id)
        name, menu = str(target.tag) if target else shorten(shot.target, 14), result_menu(scene.tables, attack, place)
        working = ("Struck back: " if shot.strikes_back else "") + shot_card(shot).working.partition(": ")[0]
        card, label = (
            card._replace(headline=f"{name}: {card.headline}", working=working),
            "Change" if shot.result else "Result",
        )
        beside = Offer(label, menu, lit=not shot.result, sign=Sign.MORE, name=f"{label}: {shot.target}")
        blocks.append(RollShown(card, beside=beside, id=attack.id, small=True))
        offers.append(
            Offer(
                f"{card.headline}. {card.says}" if card.says else card.headline,
                menu,
                lit=not shot.result,
                sign=Sign.MORE,
                name=card.spoken,
            )
        )
        if target and not card.past:
            marks[unit_of(target)] = TileMark(target=True, tone=card.tone if shot.result else "")
    links = Offer("Correct the aim", aim_anew(attack)), Offer("Re-roll all", Reroll(attack.id))
    results = blocks if len(blocks) <= _MOST_CARDS or scene.seat else [Row("Results", tuple(offers), Look.LIST)]
    return PageView((duel, *results, Row("Result", links, Look.LINKS)), marks=marks)
