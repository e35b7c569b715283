"""The panel beside every page: a shot between two real types, and what each face of its die gives."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QLayout, QWidget

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules import odds
from sedan_assistant.rules.battle.attacks import Verdict
from sedan_assistant.rules.combat.shot import Aim, Shot
from sedan_assistant.rules.combat.trial import Answer, plan_trial, try_shot
from sedan_assistant.rules.pieces import Dice, Kind, Side, Stand, Unit
from sedan_assistant.rules.tables.combat_rules import Result
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.ui.controller import BattleController
from sedan_assistant.ui.dialogs.panels import Silhouette
from sedan_assistant.ui.theme import TEXT, colours, ink, px
from sedan_assistant.ui.widgets import Button, Flow, Text, column, holding, row
from sedan_assistant.ui.widgets.bars import Bars
from sedan_assistant.ui.widgets.form import Bound, Form
from sedan_assistant.ui.widgets.painting import MIDDLE, letter, paint_box
from sedan_assistant.ui.widgets.pick import Pick
from sedan_assistant.ui.widgets.picture import Picture
from sedan_assistant.views.board import silhouette
from sedan_assistant.views.odds_text import VERDICTS
from sedan_assistant.views.shots import band_words, modifier_effect, tone_of

WIDTH = 310
_ACROSS, _MOST_FACES, _MOST_TYPES, _MOST_SWITCHES = 10, 40, 200, 7
_TANK = "PzKpfw III"


def _name(answer: Answer) -> str:
    return answer.label if isinstance(answer, Result) else VERDICTS[list(Verdict).index(answer)]


def _tone(answer: Answer) -> str:
    return tone_of(answer) if isinstance(answer, Result) else "go" if answer == Verdict.BEATS else ""


class Faces(Picture):
    """Each face of the die, tinted by its result."""

    def __init__(self, faces: dict[int, Answer]) -> None:
        super().__init__(150, 34 * -(-len(faces) // _ACROSS))
        self.faces = faces
        self.setAccessibleName(", ".join(f"{face}: {_name(answer)}" for face, answer in faces.items()))

    def draw(self, painter: QPainter, area: QRectF) -> None:
        wide = area.width() / min(len(self.faces), _ACROSS)
        for index, (face, answer) in enumerate(self.faces.items()):
            cell = QRectF(index % _ACROSS * wide, index // _ACROSS * px(34), wide - px(3), px(31))
            tint = QColor(ink(_tone(answer) or "muted"))
            # Each further result of one tone is a shade darker.
            alike = [each for each in dict.fromkeys(self.faces.values()) if _tone(each) == _tone(answer)]
            tint.setAlpha(min(150, 60 + 60 * alike.index(answer)) if _tone(answer) else 25)
            paint_box(painter, cell, tint.name(QColor.NameFormat.HexArgb), colours().edge, radius=5)
            letter(painter, cell, str(face), colours().ink, TEXT, MIDDLE, bold=True)


class TryAShot(Form):
    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self._controller, self._tried = controller, object()
        self.data = {"firer": "Somua S-35", "target": _TANK, "band": Band.MEDIUM}
        self.changed.connect(self.refresh)

    def aim(self, **ends: str | bool) -> None:
        self.data = self.data | ends
        self.refresh()

    def aim_at(self, vehicle: bool) -> None:
        """Aims at a vehicle or at Foot, as `vehicle` says, unless the target is of that sort already."""
        if bool(self._controller.tables.by_key["afv"].find(self.data["target"])) != vehicle:
            self.aim(target=_TANK if vehicle else Kind.FOOT.label)

    def refresh(self) -> None:
        if self._tried != (now := (self._controller.tables.user, self.data)):
            self._tried = now
            self.show_page(self._panel)

    def _panel(self, typed: Bound) -> QLayout:
        tables, data = self._controller.tables, self.data
        sides = {each.name: each.side for table in tables.by_key.values() for each in table.rows[:_MOST_TYPES]}
        names = {name: shorten(name, 22) for name in (Kind.FOOT.label, *sides, data["firer"], data["target"])}
        side = sides.get(data["firer"]) or (sides.get(data["target"]) or Side.GERMAN).enemy
        firer, target = Unit(side, type=data["firer"]), Unit(side.enemy, type=data["target"])
        aim = Aim(
            firer,
            band=data["band"],
            target=target,
            assault=data.get("assault", False),
            modifiers=tuple(data.get("on", ())),
        )
        shot = plan_trial(tables, self._controller.state, aim)
        assert shot.target

        def end(key: str, stand: Stand, note: str) -> QLayout:
            words = column(typed[key].pick(f"Try a shot: the {key}", names), Text(note, "small"), gap=0)
            picture = Silhouette(
                silhouette(stand.side, stand.kind, stand.type), sides.get(stand.type) or stand.side, 72
            )
            picture.setAccessibleName(f"A picture of the {key}")
            return row(picture, (words, 1))

        rough = "≈" if shot.weapon and shot.weapon.origin == "estimated" else ""
        defence = f"{shot.facing.name.lower()} {shot.defence}" if shot.facing else "no defence yet"
        return column(
            Text("Try an assault" if aim.assault else "Try a shot", "title"),
            end("firer", shot.firer, f"rolls {rough}{shot.dice}" if shot.dice else "no die yet"),
            end("target", shot.target, defence),
            Flow(*self._switches(typed, shot), gap=4),
            *self._results(typed, shot),
            None,
            gap=6,
        )

    def _switches(self, typed: Bound, shot: Shot) -> list[QWidget]:
        bands = {
            band: band_words(band, by)
            for band, by in shot.range_modifiers.items()
            if any(shot.range_modifiers.values())
        }
        found: list[QWidget] = [typed["band"].pick("Try a shot: the range", bands)] if bands else []
        if folded := len(shot.switches) > _MOST_SWITCHES:
            more = Pick(
                "Try a modifier", {each.modifier.name: each.modifier.name for each in shot.switches}, "", "Modifier"
            )
            more.activated.connect(lambda: typed["on"].set([*shot.aim.modifiers[-2:], more.value]))
            found.append(more)
        for each in [each for each in shot.switches if each.on or not folded][:_MOST_SWITCHES]:
            name, rest = each.modifier.name, [other for other in shot.aim.modifiers if other != each.modifier.name]
            button = Button(name, role="pill", name=f"Try {name} {modifier_effect(each.modifier)}")
            button.setCheckable(True)
            button.setChecked(each.on)
            button.setEnabled(not each.by_itself)
            button.clicked.connect(lambda on, name=name, rest=rest: typed["on"].set(rest + [name] * on))
            self.controls["on", name] = button
            found.append(button)
        return found

    def _results(self, typed: Bound, shot: Shot) -> list[QWidget]:
        theirs = (
            sorted(odds.totals(Dice(shot.defence.sides)))
            if isinstance(shot.defence, Dice) and sum(shot.defence.sides) <= _MOST_FACES
            else []
        )
        shows = (
            self.data["shows"] if self.data.get("shows") in theirs else next(iter(theirs[len(theirs) // 2 - 1 :]), 0)
        )
        try:
            trial = try_shot(shot, shows)
        except Refusal as refusal:
            return [Text(str(refusal), "muted")]
        if trial is None:
            return [
                Text(
                    f"Once your rules give the {'target a defence' if shot.dice else 'firer a die'}, the results show here.",
                    "muted",
                )
            ]
        lead, bars = row(Text("If the die shows", "small", wrap=False), None), Bars(pitch=24)
        if theirs:
            against = typed["shows"].pick(
                "Try a shot: the defence's roll", {n: f"against a {n}" for n in theirs}, shows
            )
            lead.addWidget(against)
        bars.put([(_name(answer), chance) for answer, chance in trial.chances.items()], "Chances")
        bars.tones = [_tone(answer) or "muted" for answer in trial.chances]
        shown = len(trial.faces) <= _MOST_FACES and bool(theirs or not isinstance(shot.defence, Dice))
        note = [] if shot.results.bands else [Text("No results are taught for this target yet.", "small")]
        return [*([holding(lead), Faces(trial.faces)] if shown else []), bars, *note]
