"""Four turns by the sample chart with real dice, beside a referee with a pen who shares no code with the app."""

import json
from collections import Counter
from random import Random

from sedan_assistant.reports.log import as_json
from sedan_assistant.rules.battle.attacks import led_to
from sedan_assistant.rules.cards.support import strike_on_show
from sedan_assistant.rules.combat.break_point import broken
from sedan_assistant.rules.combat.rally import Rally
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.forces.roster import Mark
from sedan_assistant.rules.pieces import DeckName, Side
from sedan_assistant.rules.turns import NextTurn
from tests.sample_chart import sample_battle

ARMIES = {"german": range(1, 7), "french": range(51, 58)}
ENEMY = {"german": "french", "french": "german"}
TANKS = {1: 6, 2: 6, 51: 4, 52: 8}
COVER = {"in soft cover": 6, "in hard cover": 8}


def by_the_chart(face, total, armour):
    """The armour is None for a vehicle, and otherwise the face of the target's die."""
    if armour is None:
        steps = [(8, "destroyed"), (6, "immobilised"), (4, "buttoned up")]
    else:
        steps = [(3 * armour, "destroyed"), (2 * armour, "shaken"), (armour + 1, "pinned")]
    return next((name for least, name in steps if total >= least and face != 1), "no effect")


class Game:
    def __init__(self, seed, seen):
        self.app, self.dice, self.seen = sample_battle(), Random(seed), seen
        self.marks = {tag: set() for tags in ARMIES.values() for tag in tags}
        self.fates, self.rolled, self.spent = {}, {}, Counter()

    def alive(self, side):
        return [tag for tag in ARMIES[side] if self.fates.get(tag) != "destroyed"]

    def roll_cpts(self, side):
        faces = [self.dice.randint(1, 6) for _ in range(2 if side == "german" else 1)]
        self.app.do(RollCpts((Side(side),)), *faces)
        self.rolled[side] = sum(faces) + 2 * (side == "french")

    def take_cover(self, side):
        for tag in [tag for tag in self.alive(side) if tag not in TANKS][:3]:
            cover = self.dice.choice(list(COVER))
            self.app.do(Mark(self.app.stand(tag).id, cover))
            self.marks[tag] = self.marks[tag] - set(COVER) | {cover}

    def hit(self, firer, target, die, added, defence, **given):
        marks, sides = self.marks[target], [die] if target in TANKS else [die, defence]
        face, *against = (self.dice.randint(1, each) for each in sides)
        shot = self.app.attack(firer, face, *against, target=target, **given)
        assert [roll.sides for _, roll in shot.rolls()] == [(each,) for each in sides]
        result = first = by_the_chart(face, face + added, against[0] if against else None)
        result = "shaken" if result == "pinned" and result in marks else result
        result = "destroyed" if result == "shaken" and result in marks else result
        told = led_to(self.app.state, self.app.last_roll, shot.target_id) or shot.result
        assert (told.name, told.says) == (result, "Fall back 5 cm" * (first == result == "shaken"))
        if result in ("immobilised", "destroyed"):
            self.fates[target] = result
        elif result != "no effect":
            marks.add(result)
        self.seen.update([result, "second marker" * (first != result), "natural 1" * (face == 1)])
        return shot

    def attack(self, side):
        firer, target = self.dice.choice(self.alive(side)), self.dice.choice(self.alive(ENEMY[side]))
        assault, moved = firer not in TANKS and self.dice.random() < 0.3, self.dice.random() < 0.3
        die, own = TANKS.get(firer, 4 if target in TANKS else 6), set(self.marks[firer])
        added = -(side == "french") - len(own & {"pinned", "buttoned up"})
        defence = next((COVER[each] for each in self.marks[target] if each in COVER), 4)
        given = {"assault": assault, "modifiers": ("Moved",) * moved}
        shot = self.hit(firer, target, max(4, die - 2 * moved), added, defence, **given)
        assert bool(shot.barred_by) == ("shaken" in own)
        self.spent[side] += 2 if assault else 1
        self.seen.update(["assault" * assault, "barred" * ("shaken" in own)])

    def support(self, side):
        self.app.draw(DeckName(side), "air" if side == "german" else "artillery")
        die = 8
        if side == "german":
            self.app.resolve(face := self.dice.randint(1, 6))
            die = 4 if face + 1 <= 3 else 8 if face + 1 <= 5 else 12
            self.seen[f"aircraft d{die}"] += 1
        self.hit(strike_on_show(self.app.state, Side(side)), self.dice.choice(self.alive(ENEMY[side])), die, 0, 4)

    def rally(self, side):
        if chosen := [tag for tag in self.alive(side) if self.marks[tag] - set(COVER)][:2]:
            faces = [self.dice.randint(1, 6) for _ in chosen]
            self.app.do(Rally((Side(side),), stands=tuple(self.app.stand(tag).id for tag in chosen)), *faces)
            self.spent[side] += len(chosen)
            for tag, face in zip(chosen, faces, strict=True):
                if face + 2 * (side == "german") >= 5:
                    self.marks[tag] &= set(COVER)
                    self.seen["rallied"] += 1

    def check(self):
        report = json.loads(as_json(self.app.journal))
        assert report["cpts"] == {s: self.rolled[s] - self.spent[s] if s in self.rolled else None for s in ARMIES}
        stands = {each["tag"]: (each["status"], set(each["markers"])) for each in report["stands"]}
        assert stands == {tag: (self.fates.get(tag, "on table"), marks) for tag, marks in self.marks.items()}
        breaks = [side for side, tags in ARMIES.items() if 2 * len(self.alive(side)) <= len(tags)]
        assert broken(self.app.tables.user.combat, self.app.state) == breaks
        self.seen.update(["broken"] * len(breaks))

    def play_a_turn(self):
        for side in ARMIES:
            steps = [self.roll_cpts, self.take_cover, self.support, self.rally, *[self.attack] * 5]
            for step in self.dice.sample(steps, len(steps)):
                if all(map(self.alive, ARMIES)):
                    step(side)
                    self.check()
        self.app.do(NextTurn())
        self.rolled, self.spent = {}, Counter()
        self.check()


def test_every_result_and_cpt_of_four_turns_is_the_charts():
    seen = Counter()
    for seed in range(4):
        game = Game(seed, seen)
        for _ in range(4):
            game.play_a_turn()
    assert set(seen) >= {
        *("no effect", "pinned", "shaken", "buttoned up", "immobilised", "destroyed", "second marker", "natural 1"),
        *("assault", "barred", "rallied", "broken", "aircraft d4", "aircraft d8", "aircraft d12"),
    }
