"""Describes to the players the shot that the referee is aiming, or the die that is wanted."""

from sedan_assistant.rules.battle.chance import NeedFace
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.forces.units import stand_for
from sedan_assistant.views.desk import Page, Scene
from sedan_assistant.views.pages.questions import face_question
from sedan_assistant.views.seats import knows_of
from sedan_assistant.views.wording import listed


def for_players(scene: Scene, seen: State, measure: str) -> str:
    """Returns the players' text, or nothing if a stand in it is secret: even a firer's ranges would give it away."""
    desk = scene.desk
    attack = desk.attack if desk.page == Page.SHOT else None
    question = scene.shot_question if desk.page == Page.SHOT else scene.question if desk.page == Page.TO_DO else None
    ends = (attack.firer, *attack.targets) if attack else ()
    if any(end.stand and not seen.find_stand(end.stand) for end in ends):
        return ""
    aim = ""
    if attack and (question or not desk.settled):
        firer, *targets = (stand_for(scene.tables, seen, end).label for end in ends)
        verb = "assaults" if attack.assault else "falls on" if attack.firer.strike else "aims at"
        aim = f"{firer} {verb} {listed(targets, 3) or '…'}" + ("." if targets else "")
    if question and isinstance(need := question.need, NeedFace):
        return " ".join(filter(None, (desk.slip or aim, face_question(need)))) if knows_of(seen, question) else ""
    return " ".join(filter(None, (aim, measure)))
