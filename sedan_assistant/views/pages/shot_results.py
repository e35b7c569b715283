"""The Attack page once the dice have fallen."""

from attrs import evolve

from sedan_assistant.refusal import shorten
from sedan_assistant.rules.battle.rolls import AttackRolled, ResultSet
from sedan_assistant.rules.combat.attack import Attack, aim_of
from sedan_assistant.rules.combat.results import SetResult, results_on_offer
from sedan_assistant.rules.combat.shot import Shot
from sedan_assistant.rules.combat.volleys import Fired, last_volley
from sedan_assistant.rules.combat.weapons import asked_as
from sedan_assistant.rules.corrections.redraws_and_rerolls import Reroll
from sedan_assistant.rules.forces.units import Unit
from sedan_assistant.views.blocks import Block, Duel, Look, PageView, Rolled, Row
from sedan_assistant.views.board import TileMark
from sedan_assistant.views.desk import Scene
from sedan_assistant.views.log_corrections import aim_anew, result_menu
from sedan_assistant.views.offers import Entry, Input, Offer, Sign, Typed
from sedan_assistant.views.shots import ResultCard, shot_card, tone_of

# More than these are listed as buttons.
_MOST_CARDS = 3


def judged_anew(scene: Scene, to_beat: str = "") -> Attack:
    """The shot on show with its own faces, against what the app has been told since."""
    attack = aim_of(last_volley(scene.state), scene.desk.attack.console if scene.desk.attack else "")
    return evolve(attack, to_beat=to_beat or attack.to_beat)


def lacks_defence(scene: Scene) -> bool:
    """Whether the shot on show was rolled with no defence to judge it against."""
    if not scene.shot_on_show:
        return False
    first = last_volley(scene.state)[0]
    return first.stands and first.attack.total is not None and first.attack.to_beat is None


def _card(scene: Scene, fired: Fired) -> ResultCard:
    card, turn = shot_card(fired.attack, fired.said, advise=scene.gives_results), scene.state.rolls[AttackRolled].turn
    return card if turn == scene.state.turn else card._replace(past=True, working=f"On turn {turn}. {card.working}")


def _unfinished(scene: Scene, fired: Fired, shot: Shot | None) -> Row | None:
    """For a shot with no result, where the referee's bands could give it one."""
    if fired.said or fired.attack.proposed or fired.attack.total is None:
        return None
    if not (shot and shot.target and shot.results.bands):
        return None
    if shot.defence is not None or not shot.results.needs_defence:
        return Row("Your chart", (Offer("Read this roll off your chart", judged_anew(scene), lit=True),))
    kind = asked_as(shot.target)
    entry = Entry(f"Defence of {kind}", "4 or d6, then Enter", Typed(Input.DEFENCE, prompt=kind), "d")
    return Row("Its defence", lead=f"Defence of {shorten(kind, 20)}?", entry=entry)


def result_blocks(scene: Scene, shot: Shot | None) -> tuple[Block, ...]:
    (fired,) = last_volley(scene.state)
    card, rolled, said = _card(scene, fired), fired.attack, fired.said
    if scene.desk.attack is None and not card.past:
        card = card._replace(working=f"Last shot: {card.who}")
    if not fired.stands:
        return Rolled(card, id=fired.id), Row("Result", look=Look.LINKS)
    now = said.result if isinstance(said, ResultSet) else None
    reroll = Offer("Re-roll", Reroll(fired.id)) if rolled.total is not None else None
    results = results_on_offer(scene.tables.user.combat, rolled)
    if isinstance(said, ResultSet) and said.read_by:
        others = (Offer(each.label, SetResult(fired.id, each)) for each in results if each not in (now, said.effect))
        return Rolled(card, id=fired.id), Row("Result", (*others, *filter(None, [reroll])), Look.LINKS, "Change to")
    offers = tuple(
        Offer(each.label, SetResult(fired.id, each), chosen=each == now, lit=each == rolled.proposed and now is None)
        for each in results
    )
    if unfinished := _unfinished(scene, fired, shot):
        card = card._replace(working=shot_card(rolled, said).working)
    return Rolled(card, beside=reroll, id=fired.id), *filter(None, [unfinished]), Row("Result", offers, exclusive=True)


def volley_page(scene: Scene, duel: Duel) -> PageView:
    """For a support card on several stands, and an assault with its strike back."""
    shots, marks, blocks, offers = last_volley(scene.state), {}, [], []
    for each in shots:
        attack, card = each.attack, _card(scene, each)
        target, menu = (
            scene.state.find_stand(attack.target_id),
            result_menu(scene.tables, each) if each.stands else None,
        )
        name = str(target.tag) if target else shorten(attack.target, 14)
        working = shot_card(attack, each.said).working.partition(": ")[0]
        card = card._replace(
            headline=f"{name}: {card.headline}", working=("Struck back: " if attack.strikes_back else "") + working
        )
        label = "Change" if each.said else "Result"
        beside = (
            Offer(label, menu, lit=not each.said, sign=Sign.MORE, name=f"{label}: {attack.target}") if menu else None
        )
        blocks.append(Rolled(card, beside=beside, id=each.id, small=True))
        offers.append(Offer(card.headline, menu, lit=not each.said, sign=Sign.MORE, name=card.spoken))
        if target and not card.past:
            effect = each.said.effect if isinstance(each.said, ResultSet) else None
            marks[Unit(target.side, target.id)] = TileMark(target=True, tone=tone_of(effect) if effect else "")
    standing, links = [each for each in shots if each.stands], []
    if standing:
        anew = aim_anew(standing, scene.desk.attack.console if scene.desk.attack else "")
        links = [Offer("Correct the aim", anew), Offer("Re-roll all", Reroll(scene.shot_on_show))]
    results = blocks if len(shots) <= _MOST_CARDS else [Row("Results", tuple(offers), Look.LIST)]
    return PageView((duel, *results, Row("Result", tuple(links), Look.LINKS)), marks=marks)
