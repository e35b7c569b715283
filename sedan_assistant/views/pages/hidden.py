"""Hidden stands in the Panzer Scare and Sabotage. The board lists them only when the referee asks."""

from sedan_assistant.rules.cards.sabotage import french_afvs
from sedan_assistant.rules.combat.panzer_scare import may_test
from sedan_assistant.rules.pieces import Stand, Status
from sedan_assistant.views.desk import Page, Scene, toggled
from sedan_assistant.views.offers import NOTHING, Menu, Move, Offer, Sign, change
from sedan_assistant.views.wording import at_place


def ask_for_hidden(scene: Scene) -> list[Offer]:
    """Any scenario could have some, so the button itself gives nothing away."""
    return [Offer("Any hidden stands", Move.HIDDEN, sign=Sign.MORE)] if scene.state.scenario else []


def hidden_text(stand: Stand) -> str:
    return stand.label + (f", {at_place(stand.hiding)}" if stand.hiding else "")


def hidden_menu(scene: Scene) -> Menu:
    """The scene must hold the hidden stands."""
    desk, state = scene.desk, scene.state
    able = (
        may_test(state) if desk.page == Page.SCARE else [s for s in french_afvs(state) if s.status == Status.ON_TABLE]
    )
    offers = tuple(
        Offer(hidden_text(stand), change(hidden=toggled(desk.hidden, stand.id)), chosen=stand.id in desk.hidden)
        for stand in able
        if stand.is_hidden
    )
    return Menu("Tick each hidden stand that rolls", offers or (Offer("No hidden stand has to roll", NOTHING),))
