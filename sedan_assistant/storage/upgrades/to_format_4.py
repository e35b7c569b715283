"""From format 3 to the ledger. Format 3 numbered its rolls, and stored whole stands wherever one of them changed."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count, pairwise
from typing import Any, NamedTuple

from attrs import evolve

from sedan_assistant.journal import Journal, Outcome
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.facts import ByHand, StruckOut
from sedan_assistant.rules.battle.outcomes import Dropped, Said, StandChange, StandsSet, TaskClosed, TaskOpened
from sedan_assistant.rules.battle.rolls import Rolled, ScareRolled, Tested
from sedan_assistant.rules.battle.state import State, Task, TaskKind
from sedan_assistant.rules.cards.support import has_targets
from sedan_assistant.rules.corrections.of_rolls import struck_out
from sedan_assistant.rules.corrections.refolds import change_to
from sedan_assistant.rules.pieces import WORKS, DeckName, Side, Status, Strike, Unit
from sedan_assistant.storage.upgrades.to_format_2 import LAST_ROLL, Record

Fields = dict[str, Any]
Read = Callable[[str, Fields], Any]
# New ids start above any that an older release gave to a draw, an effect or a task.
_FIRST_ID = 1_000_000
_OTHER_ROLLS = ("dice_rolled", "cpts_rolled", "aircraft_rolled", "turns_rolled", "sabotaged", "scare_rolled", "rallied")


class _After(NamedTuple):
    """What format 3 had counted and kept by the end of an action."""

    rolls: int = 0
    tables: Fields | None = None


def _label(stand: Fields) -> str:
    return f"{stand['name']} ({stand['tag']})" if stand.get("tag") else str(stand["name"])


def _details(stand: Fields) -> Fields:
    """Upgrades a stand's details. Reserves and unrevealed fortifications become hidden, as format 3 kept them."""
    kept = {k: v for k, v in stand.items() if k not in ("status", "markers", "revealed")}
    off_table = stand.get("status") == Status.OFF_TABLE
    unseen = (off_table and not stand.get("due")) or (stand["kind"] in WORKS and not stand.get("revealed"))
    return {"hiding": "" if unseen else None} | kept | {"off_table": off_table}


def _again(said: Fields) -> Fields:
    """Upgrades a marker's repeats. Format 3 listed what a second marker gave, then a second of that, and so on."""
    chain: list[Fields] = [said["result"], *said.get("again", ()), {}]
    return {one["marker"].casefold(): second for one, second in pairwise(chain) if "marker" in one}


def _as_shown(state: State, records: list[Record]) -> dict[int, tuple[Status, tuple[str, ...]]]:
    """Returns each stand's status and markers, as the older release showed them after these records."""
    shown = {stand.id: (stand.status, stand.markers) for stand in state.stands}
    for name, fields in records:
        for stand in filter(None, (*(fields["stands"] if name == "stands_set" else ()), fields.get("stand"))):
            shown[stand["id"]] = Status(stand.get("status", Status.ON_TABLE)), tuple(stand.get("markers", ()))
        if name == "sabotaged" and fields["victim"]:
            shown[fields["victim"]["id"]] = Status.IMMOBILISED, shown[fields["victim"]["id"]][1]
        for test in fields.get("tests", ())[fields.get("earlier", 0) :]:
            if test.get("rallies"):
                status, markers = shown[test["stand"]["id"]]
                shown[test["stand"]["id"]] = status, tuple(each for each in markers if each not in test["markers"])
            elif test.get("result") == "runs" and test.get("stand") in shown:
                shown[test["stand"]] = Status.RAN_AWAY, shown[test["stand"]][1]
    return shown


class ToLedger:
    def __init__(self, journal: Journal[State], read: Read) -> None:
        self._journal, self._read, self._ids = journal, read, count(_FIRST_ID)
        self._after: list[_After] = []
        # Maps an old roll's number to its fact's id and its place among that attack's shots.
        self._facts: dict[int, tuple[int, int]] = {}
        # Format 3 stored no marker rules. A marker that once lapsed, or was spared by a rally, is assumed to stay so.
        self._lapses: dict[str, None] = {}
        self._spares: dict[str, None] = {}

    def _so_far(self) -> _After:
        return self._after[self._journal.standing()[-1].number] if self._after else _After()

    def tables(self) -> list[Fields]:
        """Returns the battle's own tables at its start and now, or an empty list where it has none."""
        first, now = self._after[0].tables, self._so_far().tables
        return [] if now is None else [now if first is None else first, now]

    def action(self, records: list[Record]) -> tuple[Outcome[State], ...]:
        before = self._state = self._journal.state
        self._records, self._outcomes = records, list[Outcome[State]]()
        self._rolls, self._tables = self._so_far()
        self._how = next((fields.get("how", "correction") for fields in self._all("corrected")), "")
        shown = _as_shown(before, records)
        for name, fields in records:
            self._convert(name, dict(fields))
        self._match(shown)
        puts_right = self._how and any(name != "stands_set" for name, _ in records[1:])
        for now in self._state.stands if puts_right or self._all("turn_set") else ():
            told = change_to(before.find_stand(now.id) or now, now)
            if told.was != told.status or told.gained or told.cleared:
                self._add(told)
        self._after.append(_After(self._rolls, self._tables))
        return tuple(self._outcomes)

    def _all(self, wanted: str) -> list[Fields]:
        return [fields for name, fields in self._records if name == wanted]

    def _add(self, outcome: Outcome[State]) -> None:
        self._state = outcome.apply(self._state)
        self._outcomes.append(outcome)

    def _by_hand(self, stand: int, **change: Any) -> None:
        # Harm that comes with the first action was brought from an earlier battle.
        turn = self._state.turn if self._after else 0
        self._add(ByHand(stand, self._state.stand(stand).label, **change, id=next(self._ids), turn=turn))

    def _match(self, shown: dict[int, tuple[Status, tuple[str, ...]]]) -> None:
        """Adds a change by hand wherever the fold differs from what the older release showed."""
        for stand in self._state.stands:
            status, markers = shown[stand.id]
            if not status.is_lost and stand.off_table != (status == Status.OFF_TABLE):
                self._add(StandsSet((evolve(stand, off_table=not stand.off_table),), StandChange.MOVED))
            if stand.condition.status != (harm := Status.ON_TABLE if status == Status.OFF_TABLE else status):
                self._by_hand(stand.id, status=harm)
            if (now := self._state.stand(stand.id).markers) != markers:
                kept = tuple(each for each in now if each in markers)
                kept = kept if kept == markers[: len(kept)] else ()
                self._by_hand(stand.id, adds=markers[len(kept) :], clears=tuple(m for m in now if m not in kept))

    def _convert(self, name: str, fields: Fields) -> None:
        match name:
            case "attack_rolled":
                if not fields.get("follows_on"):
                    self._attack()
            case "result_set":
                self._result(fields)
            case "shot_withdrawn" | "rally_set":
                self._put_right(fields)
            case "stands_set":
                self._stands(fields)
            case "stands_removed":
                self._add(self._read(name, fields | {"stands": list(map(_details, fields["stands"]))}))
            case "tables_set":
                self._tables = fields["tables"]
                if self._after:
                    self._add(Said("This battle's own tables are changed."))
            case "assaulted":
                self._assault(fields)
            case _ if name in _OTHER_ROLLS:
                self._roll(name, fields)
            case _:
                self._other(name, fields)

    def _other(self, name: str, fields: Fields) -> None:
        if name == "turn_set":
            self._lapses |= {each["marker"]: None for each in self._all("stands_set") if each["why"] == "cleared"}
            lapses = (
                [*self._lapses, *self._markers_that("until_turn_ends")] if fields["turn"] > self._state.turn else []
            )
            fields.pop("unaimed", None)
            fields |= {"id": next(self._ids), "lapses": lapses, "by_hand": bool(self._how)}
        elif name == "reminders_due":
            fields["first"] = self._all("effect_set")[-len(fields["reminders"])]["effect"]["id"]
        elif name == "noted":
            # Old notes become private, since older releases never showed them to the players.
            fields |= {"id": next(self._ids), "private": True}
        elif name in ("effect_set", "effect_ended") and (effect := fields["effect"])["kind"] == "reminder":
            fields["effect"] = effect | {"unannounced": effect["first"] > self._state.turn}
        elif name == "break_point_reached":
            fields["point"] = fields["lost"]
        self._add(self._read(name, fields))
        if name in ("turn_set", "last_turn_played", "battle_ended"):
            # The shots and support cards of a turn that an older release had ended wait for nothing.
            self._close(lambda task: task.firer is not None)
            if self._state.unsettled:
                self._add(Dropped(attacks=tuple(each.id for each in self._state.unsettled)))
        elif name == "scare_set":
            self._close(lambda task: task.kind == TaskKind.ASSAULT)
        elif name == "card_taken_back":
            self._close(lambda task: task.firer is not None and task.draw == fields["id"])
            for fact in self._state.ledger:
                if fact.card == fields["id"] and not isinstance(fact, AttackRolled):
                    self._add(StruckOut(fact.id))
        elif name == "strike_restored":
            self._await(Side.GERMAN, Strike.AIR, fields["id"])
        elif name == "card_drawn" and fields["card"]["key"] in set(Strike) and (side := DeckName(fields["deck"]).side):
            self._await(side, Strike(fields["card"]["key"]), fields["id"])

    def _markers_that(self, rule: str) -> list[str]:
        rules = (self._tables or {}).get("combat", {}).get("marker_rules", {})
        return [marker for marker, fields in rules.items() if fields.get(rule)]

    def _await(self, side: Side, strike: Strike, draw: int) -> None:
        if has_targets(self._state, side) and all(each["id"] != draw for each in self._all("strike_cancelled")):
            firer = Unit(side, strike=strike, draw=draw)
            self._add(TaskOpened(Task(next(self._ids), TaskKind.STRIKE, self._state.turn, firer=firer)))

    def _close(self, answered: Callable[[Task], bool]) -> None:
        for task in filter(answered, self._state.tasks):
            self._add(TaskClosed(task))

    def _assault(self, fields: Fields) -> None:
        def end(side: Side, label: str) -> Unit:
            found = (s for s in self._state.stands if s.side == side and label in (s.label, s.name) and s.in_roster)
            return next((Unit(side, stand.id) for stand in found), Unit(side, type=label))

        firer, target = end(Side.GERMAN, fields["firer"]), end(Side.FRENCH, fields["target"])
        task = Task(next(self._ids), TaskKind.ASSAULT, self._state.turn, stand=target.stand, firer=firer)
        names = fields["firer"], fields["target"] or "French Foot"
        self._close(lambda each: each.kind == TaskKind.ASSAULT)
        self._add(TaskOpened(evolve(task, target=target if fields["target"] else None, names=names)))

    def _stands(self, fields: Fields) -> None:
        why, marker = fields["why"], fields.pop("marker", "")
        if why not in ("status", "marked", "cleared"):
            self._add(
                self._read("stands_set", fields | {"stands": list(map(_details, fields["stands"])), "gun": marker})
            )
        # These records are skipped at a turn's end, a re-roll or a card taken back, where the fold does their work.
        by_the_fold = self._all("turn_set") or self._all("card_taken_back") or self._how == "re-roll"
        for stored in () if by_the_fold else fields["stands"]:
            stand, status = self._state.stand(stored["id"]), Status(stored.get("status", Status.ON_TABLE))
            if why == "marked":
                self._by_hand(stand.id, adds=(marker,))
            elif why == "cleared":
                self._by_hand(stand.id, **{"clears": (marker,)} if marker else {"spares": ()})
            elif why in ("status", "added"):
                moved = evolve(stand, off_table=status == Status.OFF_TABLE, due=stand.due if why == "added" else None)
                moved = evolve(moved, hiding=_details(stored)["hiding"])
                if moved != stand:
                    self._add(StandsSet((moved,), StandChange.MOVED))
                if status not in (Status.OFF_TABLE, stand.condition.status):
                    self._by_hand(stand.id, status=status)

    def _stamp(self, old: Rolled | None) -> Fields:
        return {"id": old.id, "turn": old.turn} if old else {"id": next(self._ids), "turn": self._state.turn}

    def _roll(self, name: str, fields: Fields) -> None:
        earlier = fields.pop("earlier", 0)
        if name == "sabotaged":
            victim = fields.pop("victim")
            fields |= {"victim": victim["id"], "name": _label(victim)} if victim else {}
        elif name == "scare_rolled":
            kept = [test | {"roll": test["roll"] | {"kept": True}} for test in fields["tests"][:earlier]]
            fields["tests"] = kept + fields["tests"][earlier:]
        elif name == "rallied":
            cleared = {marker.casefold() for test in fields["tests"] for marker in test["markers"]}
            self._spares |= {marker: None for test in fields["tests"] for marker in test["stand"].get("markers", ())}
            self._spares = {marker: None for marker in self._spares if marker.casefold() not in cleared}
            fields["spares"] = [*self._spares, *self._markers_that("situation")]
            fields["tests"] = list(map(self._rally_test, fields["tests"]))
        new = self._read(name, fields)
        new = evolve(new, **self._stamp(self._state.last(type(new)) if earlier or self._how == "re-roll" else None))
        if name == "scare_rolled":
            new = evolve(new, assault=next((t for t in self._state.tasks if t.kind == TaskKind.ASSAULT), None))
        self._rolls += 1
        self._facts[self._rolls] = new.id, 0
        self._add(new)
        if name == "scare_rolled" and new.stops_assault:
            self._close(lambda task: task.kind == TaskKind.ASSAULT)

    @staticmethod
    def _rally_test(test: Fields) -> Fields:
        stand, kept = test["stand"], {key: value for key, value in test.items() if key != "rallies"}
        result = "passes" if test["rallies"] else "fails"
        return kept | {"name": _label(stand), "stand": stand["id"], "side": stand["side"], "result": result}

    def _attack(self) -> None:
        stored, old = self._all("attack_rolled"), None
        if withdrawn := self._all("shot_withdrawn"):
            old = self._state.fact(self._facts[withdrawn[0]["shot"]][0], AttackRolled)
        elif self._how == "re-roll":
            old = self._state.last(AttackRolled)
        stamp, first, draw = self._stamp(old), stored[0], 0
        if first["band"] is None and (card := self._state.shown.get(DeckName(first["side"]))):
            draw = old.draw if old else first.get("draw", card.id)
        shots = list(self._shots(stored, stamp["id"]))
        self._add(self._read("attack_rolled", stamp | {"shots": shots, "draw": draw}))
        self._close(lambda task: task.kind == TaskKind.ASSAULT or (task.firer is not None and task.draw == draw))

    def _shots(self, stored: list[Fields], fact: int) -> Iterator[Fields]:
        for place, fields in enumerate(stored):
            self._rolls += 1
            self._facts[self._rolls] = fact, place
            shot = {k: v for k, v in fields.items() if k not in ("late", "id", "follows_on", "replaces", "draw")}
            if said := next((each for each in self._all("result_set") if each["shot"] == self._rolls), None):
                shot |= {"result": said["result"], "read_by": said.get("read_by"), "again": _again(said)}
            if (target := self._state.find_stand(shot.get("target_id", 0))) and target.status.is_lost:
                shot["cautions"] = [each.replace("target out", "target lost") for each in shot.get("cautions", ())]
            modifiers, against = shot.get("modifiers", ()), shot.get("against")
            shot.setdefault("switched_on", [each["name"] for each in modifiers if each.get("when") is None])
            if not (shot.get("typed_defence") or shot.get("facing") or shot.get("to_beat") is None):
                # An older shot stored only the modified defence, so the typed one is worked back from it.
                added = sum(each["by"] for each in modifiers if each["changes"] == "defence")
                dice = "+".join(f"d{sides}" for sides in against["sides"]) if against else ""
                plus = (against.get("plus", 0) if against else shot["to_beat"]) - added
                shot["typed_defence"] = f"{dice}{plus:+d}".removesuffix("+0") if dice else str(plus)
            yield shot | {"waits": "proposed" in shot}

    def _result(self, said: Fields) -> None:
        if not self._all("attack_rolled"):
            fact, place = self._facts[said["shot"]]
            shot = self._state.fact(fact, AttackRolled).shots[place]
            fields = {key: said[key] for key in ("target", "result", "instead_of") if key in said}
            change = self._read("result_set", fields | {"fact": fact, "place": place, "stand": shot.target_id})
            again = self._read("result_set", fields | {"fact": 0, "place": 0, "stand": 0, "again": _again(said)}).again
            self._add(evolve(change, again={**shot.again, **again}))

    def _put_right(self, fields: Fields) -> None:
        fact = self._state.find_fact(self._facts[fields.get("shot") or fields["rally"]][0])
        if fact is None or self._all("attack_rolled") or self._all("rallied"):
            return
        if "shot" in fields or fields.get("withdrawn"):
            self._add(struck_out(fact))
            return
        stand, result = fields["stand"]["id"], "passes" if fields.get("clears") else "fails"
        name = next(test.name for test in self._state.fact(fact.id, Tested).tests if test.stand == stand)
        self._add(self._read("test_set", {"fact": fact.id, "stand": stand, "name": name, "result": result}))

    def begun(self, command: Record, answers: list[list[str]]) -> Fields:
        """Turns a waiting command into a begun roll, which gets its terms when the game is first opened for play."""
        (name, fields), state = command, self._journal.state
        seat = fields.pop("console", "").partition(" ")[0]
        if fields.get("roll") == LAST_ROLL:
            fields["roll"] = max((f.id for f in state.ledger if isinstance(f, Rolled) and any(f.rolls())), default=0)
        elif key := next((key for key in ("roll", "corrects") if fields.get(key)), ""):
            fields[key] = self._facts.get(fields[key], (-1, 0))[0]
        if name == "attack" and fields["firer"].get("strike"):
            card, old = state.shown.get(DeckName(fields["firer"]["side"])), state.find_fact(fields.get("corrects", 0))
            fields["firer"]["draw"] = old.card if old else card.id if card else 0
        dice = [die for die, _ in answers]
        rolled_again = state.find_fact(fields.get("roll", 0))
        testers = [test.stand for test in rolled_again.new_tests] if isinstance(rolled_again, ScareRolled) else []
        if testers := testers or [unit.get("stand", 0) for unit in fields.get("units", ())]:
            dice = [f"{stand}{die}" for stand, die in zip(testers, dice, strict=False)]
        # Format 3 knew a face by its position, so repeats of one die are numbered now.
        asked, keyed = Counter[str](), {}
        for die, (_, value) in zip(dice, answers, strict=False):
            asked[die] += 1
            keyed[f"{die}|{asked[die]}"] = value
        new_turns = (b.number for a, b in pairwise(self._journal.standing()) if a.state.turn != b.state.turn)
        stamp = {"seat": seat, "id": next(self._ids), "turn": state.turn, "rests_on": max(new_turns, default=0)}
        return {"command": command, "answers": keyed, "told": [], "terms": None} | stamp
