import random

import pytest
from attrs import evolve

from sedan_assistant.reports.armies import armies
from sedan_assistant.reports.battle_report import report
from sedan_assistant.reports.pages import web_page
from sedan_assistant.reports.story import chapters
from sedan_assistant.rules.forces.roster import RemoveStands, SetStatus
from sedan_assistant.rules.pieces import Side, unit_of
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.stands import Status
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.rules.turns import NextTurn, SetOption
from sedan_assistant.storage.shipped import dyle_book
from sedan_assistant.views.log_corrections import corrections_for
from sedan_assistant.views.offers import Change, Menu
from sedan_assistant.views.secrecy import Seen, Viewer
from tests.taught import taught_battle


@pytest.mark.parametrize("seed", range(20))
def test_the_last_harm_told_of_a_stand_is_its_state_whatever_was_corrected(seed):
    table, pick = taught_battle(seed=seed, sabotage_order="random"), random.Random(seed)
    table.do(SetOption("dice", "app"))

    seen = Seen(table.journal, Viewer.BOARD)

    def correct():
        if offers := list(corrections_for(table.tables, seen.state, pick.choice(seen.standing()))):
            step = pick.choice(offers).does
            step = pick.choice(step.offers).does if isinstance(step, Menu) else step
            if isinstance(step, Change):
                step = evolve(dict(step.values)["attack"], target=unit_of(table.stand(pick.choice((51, 52, 53)))))
            table.do(step)

    def sabotage():
        table.draw(DeckName.EVENT, "sabotage")
        if table.state.tasks:
            table.resolve()

    moves = [
        lambda: table.attack(pick.choice((1, 2)), target=pick.choice((51, 52, 53))),
        lambda: table.do(SetStatus((table.stand(pick.choice((51, 52, 53))).id,), pick.choice(list(Status)))),
        lambda: table.do(NextTurn()),
        sabotage,
        correct,
    ]
    for move in pick.choices(moves, (4, 1, 1, 1, 8), k=60):
        move()
        story = " ".join(chapter.text for chapter in chapters(seen))
        shown = [figure for army in armies(seen.state).armies for figure in army.figures]
        assert [figure.struck for figure in shown] == [stand.status.is_lost for stand in table.state.stands]
        for stand, figure in zip(table.state.stands, shown, strict=True):
            harms = stand.condition.harms
            assert (stand.label in story) == bool(harms) or stand.side == Side.GERMAN
            assert all(f"{harm.status}, turn {harm.turn}" in figure.note for harm in harms[-1:])


def test_a_stand_that_is_removed_after_its_loss_stays_in_the_report():
    table = taught_battle()
    table.attack(1, 6, target=51, band=Band.SHORT)
    lost, spare = table.stand(51), table.stand(52)
    table.do(RemoveStands((lost.id, spare.id)))
    page = web_page(report("Club night", table.journal, dyle_book()))
    assert "PzKpfw III (1) destroyed the R-35 (51) at short range." in page and "1 of 4 stands lost" in page
    assert "No loss" not in page and "(52)" not in page
