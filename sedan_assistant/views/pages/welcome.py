"""The Attack page before anything has been aimed: what to tap, and the three ways to begin."""

from sedan_assistant.rules.pieces import SIDES
from sedan_assistant.views.blocks import Look, PageView, Row, Say
from sedan_assistant.views.desk import Scene
from sedan_assistant.views.offers import Menu, Offer, Open, Window

_RULES = Menu(
    "Your rules",
    (
        Offer("Paste the AFV table, once you have copied it", Open(Window.PASTE)),
        Offer("Type the AFV table in, or open its file", Open(Window.RULES, ("afv",))),
        Offer("Teach it your hit chart", Open(Window.RULES, ("vehicles",))),
    ),
)
_CPTS = "Cpts are a side's command points for the turn."
NEW_BATTLE = Menu(
    "Start a battle",
    (
        Offer("A practice battle, with a made-up chart", Open(Window.PRACTICE)),
        Offer("A ready-made battle, or a scenario of yours…", Open(Window.SCENARIOS)),
        Offer("An empty battle, with armies that you pick", Open(Window.QUICK)),
        None,
        Offer("The Dyle Plan, for the board game France, 1940", Open(Window.DYLE)),
    ),
)


def welcome(scene: Scene) -> PageView:
    state, user, doors = scene.state, scene.tables.user, []
    bare = [side for side in SIDES if not state.has_roster(side)]
    if state.scenario:
        orders = Open(Window.SECRETS)
        doors.append(Offer("Read the briefings", orders, "The situation, and each side's orders", "go", art="own"))
    elif len(bare) == len(SIDES):
        ready, practice = Open(Window.SCENARIOS), Open(Window.PRACTICE)
        doors.append(
            Offer(
                "Try a practice battle", practice, "Ready to play, with a made-up chart", "go", art="units/somua-s-35"
            )
        )
        doors.append(
            Offer("Play a ready-made battle", ready, "Hannut, Stonne and three more", "french", art="units/char-b1-bis")
        )
    # With neither army, each side's own tile offers to pick it.
    if len(bare) == 1:
        label = f"Pick the {bare[0].label} army"
        forces = Open(Window.FORCES, (bare[0],))
        doors.append(Offer(label, forces, "The app then tracks every stand", "german", art="units/pzkpfw-iii"))
    parts = (("AFV table", user.sheets), ("hit chart", user.combat.vehicles.bands))
    if lacks := " and ".join(name for name, given in parts if not given):
        doors.append(Offer(f"Enter {lacks}", _RULES, "The app then names each result", "event", art="die"))
    how = "To roll a shot, tap the firer and then its target.\nTo draw a card, tap its pile."
    others = (Offer("Open a game", Open(Window.GAME)), Offer("Board game: the Dyle Plan", Open(Window.DYLE)))
    return PageView(
        (
            Say(f"{how} Or start here:" if doors else how, "body"),
            *([Row("Ways to begin", tuple(doors), Look.DOORS, rolls=False)] if doors else []),
            Say(_CPTS, "muted", spare=True),
            *([Row("Other games", others, Look.LINKS, rolls=False)] if len(bare) == len(SIDES) else []),
        )
    )
