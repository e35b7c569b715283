"""Corrections to the turn and to the effects in force."""

from collections.abc import Callable

from attrs import evolve

from sedan_assistant.refusal import MAX_TURN, Refusal, shorten
from sedan_assistant.rules.battle.play import Command
from sedan_assistant.rules.corrections.by_hand import EndEffect, SetEffect, SetScare, SetTurn
from sedan_assistant.rules.forces.roster import AddFrenchAfv, SetStatus
from sedan_assistant.rules.pieces import Effect, EffectKind, Kind, Side, Status, traits_of
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.widgets import Button, Choice, Field, Flow, Stepper, Text, Toggle, column, holding
from sedan_assistant.ui.widgets.lines import Lines
from sedan_assistant.ui.widgets.search_field import SearchField
from sedan_assistant.views.sentences import span

_STUCK = Status.IMMOBILISED


class EffectsDialog(BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "Effects and turn", (860, 660))
        self.turn = Stepper("Turn", 1, 1, MAX_TURN)
        self.set_turn = Button("Set the turn", lambda: self._run(lambda: SetTurn(self.turn.value())))
        self.scare = Toggle("Panzer Scare is spent", lambda: self.do(SetScare(self.scare.isChecked())))
        self.lines = Lines("Effects in force", 128)
        self.end = Button("End it", lambda: self._run(self._ending), tone="event")
        self.later = Button("A turn later", lambda: self._run(lambda: self._shifted(1)))
        self.earlier = Button("A turn earlier", lambda: self._run(lambda: self._shifted(-1)))
        self.kind = Choice(
            "Kind of effect",
            {kind.value: traits_of(kind).name for kind in EffectKind} | {_STUCK: "Immobilised AFV"},
            EffectKind.REMINDER,
        )
        self.text = Field("Reminder", "What to remember")
        self.afv = SearchField("French AFV", "Which French AFV", self._afvs)
        self.first, self.last = Stepper("First turn", 1, 1, MAX_TURN), Stepper("Last turn", 1, 1, MAX_TURN)
        self.open_ended = Toggle("Until ended", self._refresh_form)
        self.add = Button("Add", lambda: self._run(lambda: self._setting(0)), tone="go", name="Add the effect")
        self.change = Button("Change the chosen one", lambda: self._run(lambda: self._setting(self._effect().id)))
        turns = (Text("From turn", wrap=False), self.first, Text("through", wrap=False), self.last, self.open_ended)
        self._turns = holding(Flow(*turns))
        body = column(
            Flow(Text("Turn", "heading", wrap=False), self.turn, self.set_turn, self.scare, spread=self.scare),
            Text("In force or to come", "heading"),
            (self.lines, 1),
            Flow(self.end, self.later, self.earlier),
            Text("Add an effect, or change the chosen one", "heading"),
            self.kind,
            self.text,
            self.afv,
            self._turns,
            Flow(self.add, self.change),
        )
        self.lay_out(body, (Text("Each change is logged as a correction.", "muted"), 9))
        self.kind.picked.connect(self._kind_picked)
        self.lines.itemSelectionChanged.connect(self.refresh)
        self.turn.field.entered.connect(self.set_turn.click)
        self.text.entered.connect(lambda: (self.change if self.change.isEnabled() else self.add).click())

    def _afvs(self) -> list[str]:
        stands = [
            s.label
            for s in self.controller.state.stands
            if (s.side, s.kind, s.status) == (Side.FRENCH, Kind.AFV, Status.ON_TABLE)
        ]
        return stands + [each.name for each in self.controller.tables.by_key["afv"].rows if each.side != Side.GERMAN]

    def _run(self, make: Callable[[], Command]) -> None:
        self.notice.attempt(lambda: self.controller.run(make()))

    def _chosen(self) -> Effect | None:
        return next((e for e in self.controller.state.effects if ("effect", e.id) in self.lines.chosen()), None)

    def _effect(self) -> Effect:
        if (effect := self._chosen()) is None:
            raise Refusal("Choose an effect in the list first.")
        return effect

    def _ending(self) -> Command:
        stands = tuple(number for kind, number in self.lines.chosen() if kind == "stand")
        return SetStatus(stands, Status.ON_TABLE, correction=True) if stands else EndEffect(self._effect().id)

    def _shifted(self, by: int) -> Command:
        effect = self._effect()
        return SetEffect(evolve(effect, first=effect.first + by, last=effect.last and effect.last + by))

    def _setting(self, effect_id: int) -> Command:
        if self.kind.value != _STUCK:
            last = None if self.open_ended.isChecked() else self.last.value()
            return SetEffect(Effect(effect_id, EffectKind(self.kind.value), self.first.value(), last, self.text.text()))
        name = self.afv.text().strip()
        stands = tuple(s.id for s in self.controller.state.stands if (s.side, s.label) == (Side.FRENCH, name))
        return SetStatus(stands, _STUCK, correction=True) if stands else AddFrenchAfv(name, immobilised=True)

    def _kind_picked(self) -> None:
        self.open_ended.setChecked(self.kind.value != _STUCK and traits_of(EffectKind(self.kind.value)).waits)
        self._refresh_form()

    def _fill_with(self, effect: Effect | None) -> None:
        if effect:
            self.kind.choose(effect.kind)
            self.text.setText(effect.text)
            self.first.put(effect.first)
            self.last.put(effect.last or effect.first)
            self.open_ended.setChecked(effect.last is None)
        self._refresh_form()

    def _refresh_form(self) -> None:
        kind, effect = self.kind.value, self._chosen()
        self.text.setVisible(kind != _STUCK and traits_of(EffectKind(kind)).has_text)
        self.afv.setVisible(kind == _STUCK)
        self._turns.setVisible(kind != _STUCK)
        self.last.setEnabled(not self.open_ended.isChecked())
        self.change.setEnabled(effect is not None and effect.kind == kind)

    def _put_turn(self, turn: int) -> None:
        for stepper in (self.turn,) if self._chosen() else (self.turn, self.first, self.last):
            stepper.put(turn)

    def refresh(self) -> None:
        state = self.controller.state
        self.show_change(self._put_turn, state.turn)
        self.scare.setChecked(state.scare_spent)
        lines = [(("effect", e.id), f"{shorten(e.name, 50)}: {span(e)}") for e in state.not_over()]
        lines += [(("stand", s.id), f"{shorten(s.label, 50)}: {_STUCK}") for s in state.stands if s.status == _STUCK]
        self.lines.set_lines(lines)
        self.show_change(self._fill_with, self._chosen())
        self._refresh_form()
