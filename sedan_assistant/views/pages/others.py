"""The small pages: loose dice, terrain, and the end of the battle."""

from sedan_assistant.rules.battle.rolls import DiceRolled
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.corrections.of_rolls import Reroll
from sedan_assistant.rules.forces import terrain
from sedan_assistant.rules.pieces import SIDES, STAND_KINDS, Side
from sedan_assistant.rules.scenario.outline import EndBattle, is_played_out
from sedan_assistant.rules.turns import NextTurn, RollDice
from sedan_assistant.views.blocks import Block, Look, PageView, RollShown, Row, Say, said
from sedan_assistant.views.desk import Scene
from sedan_assistant.views.offers import Input, Move, Offer, Open, Several, TextEntry, Typed, Window, change
from sedan_assistant.views.secrecy import Viewer
from sedan_assistant.views.secret_pages import private_roll
from sedan_assistant.views.shots import ResultCard
from sedan_assistant.views.wording import counted, listed, sum_text, working

_RESULTS = ("German victory", "Draw", "French victory")


def dice_page(scene: Scene) -> PageView:
    side, last = scene.desk.dice_side, scene.state.last(DiceRolled)
    audience = (
        Offer("In private", change(dice_private=True), chosen=scene.desk.dice_private),
        Offer("For all to see", change(dice_private=False), chosen=not scene.desk.dice_private),
    )
    choice = (
        [Row("Who sees it", audience, Look.SWITCHES, exclusive=True)] if scene.journal.viewer == Viewer.REFEREE else []
    )
    if scene.desk.dice_private:
        own: list[Block] = [part for part in private_roll(scene).parts if isinstance(part, Say | Row)]
        return PageView((*choice, *own))
    quick = tuple(Offer(f"d{n}", RollDice(f"d{n}", side)) for n in scene.tables.book.quick_dice)
    entry = TextEntry("Typed roll", "or type a roll such as 2d6+1, then Enter", Typed(Input.DICE), "d")
    whose = tuple(Offer(s.label if s else "Nobody", change(dice_side=s), chosen=s == side) for s in (None, *SIDES))
    result = RollShown(hint="Tap a die to roll it.")
    if last:
        past = last.turn != scene.state.turn
        card = ResultCard("Dice", sum_text(last.roll), working(last.roll), ((last.side or "go", last.roll),), past=past)
        result = RollShown(card, beside=Offer("Re-roll", Reroll(last.id), name="Re-roll these dice"), id=last.id)
    blocks: tuple[Block, ...] = (
        *choice,
        Row("Dice", quick, Look.KEYS),
        Row("Typed roll", entry=entry),
        Row("Whose roll", whose, Look.SWITCHES, "Rolled for", rolls=False, exclusive=True),
        result,
    )
    return PageView(blocks, ("Dice: type a roll, such as 2d6.",), answer=entry)


def terrain_page(scene: Scene) -> PageView:
    state, book = scene.state, scene.tables.book
    may = listed(kind.label for kind in STAND_KINDS if terrain.may_cross_teeth(book, kind))
    rulings = "Our rulings: a gun is not Foot, lorried infantry dismounts first, and there is no cover."
    roads = Say("Both sides get the road bonus.", "bold")
    if not terrain.has_road_bonus(state, Side.FRENCH):
        roads = Say(
            "Refugees: roads are Open Terrain for the French, with no bonus. The Germans keep theirs.", "bold", "event"
        )

    def army(side: Side) -> Say:
        skill = book.options[f"{side}_skill"].choices[state.options[f"{side}_skill"]]
        barred = listed(kind.label for kind in book.barred_works[side])
        return Say(
            f"{side.label}: {skill}. Artillery: {book.artillery[side]}. Not allowed: {barred}.",
            "small",
            side,
            spare=True,
        )

    links = (
        Offer("Skill levels…", Open(Window.BATTLE, ("options",))),
        Offer("Check the French Foot…", Open(Window.FORCES, (Side.FRENCH,))),
    )
    blocks: tuple[Block, ...] = (
        Say(f"Dragon's Teeth: only {may} may cross", "bold"),
        Say(f"It moves at its normal rate, and sight is clear. {rulings}", spare=True),
        roads,
        *map(army, SIDES),
        Row("Set-up", links, Look.LINKS, rolls=False),
    )
    return PageView(blocks, said(*blocks))


def _standing(state: State, side: Side) -> Say:
    outline = state.outline
    held = listed((each.name for each in outline.objectives if each.held_by == side), 4)
    points = f"{counted(outline.points(side), 'point')}: {held}" if held else "holds no objective"
    lost = f"{state.lost(side) or 'none'} lost" if state.has_roster(side) or state.lost(side) else ""
    return Say(" · ".join(filter(None, (side.label, lost, points if outline.objectives else ""))), "bold", side)


def end_page(scene: Scene) -> PageView:
    state, over = scene.state, is_played_out(scene.state)
    results = tuple(Offer(each, EndBattle(each), chosen=each == state.result) for each in _RESULTS)
    go_on = [EndBattle(None)] if state.result is not None else [NextTurn()] if over else []
    report = Offer("The report…", Open(Window.REPORT), tone="go" if state.result else "")
    step = "The battle is over. To go on with it, tap Play on." if state.result else "To end it, name the result:"
    if scene.lines and not state.result:
        step = f"Ending it drops what still waits under To do. {step}"
    following = Offer("Next battle…", Open(Window.NEXT_BATTLE) if state.result else None)
    blocks: tuple[Block, ...] = (
        Say(state.result or ("The last turn is over" if over else "End the battle?"), "title"),
        *(_standing(state, side) for side in SIDES),
        Say(step if scene.gives_results else "" if state.result else "The referee will name the result.", spare=True),
        Row("Result", results, exclusive=True),
        Row(
            "Your own words",
            entry=TextEntry("The result in your own words", "or your own words, then Enter", Typed(Input.RESULT), None),
        ),
        Row(
            "After the battle",
            (
                Offer(
                    "Play on", Several((*go_on, Move.DONE)) if scene.gives_results else None, key="N" if over else ""
                ),
                report,
                following,
            ),
        ),
    )
    return PageView(blocks, () if state.result else said(*blocks[1:]))
