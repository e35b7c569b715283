"""What can happen next in a random battle. Stands, deeds and faces are chosen from the notebook."""

from tests.second_model.beside import SEATS
from tests.second_model.model import DESTROYED, IMMOBILISED, NO_EFFECT, ON_TABLE, RAN_AWAY, SECOND, SITUATIONS
from tests.second_model.notebook import (
    BOMBARDMENT,
    FRENCH,
    GERMAN,
    RANGES,
    ROSTER,
    VEHICLES,
    Aim,
    enemy_of,
    shots_for,
    tags_of,
)

# Most fire falls on a few stands, so that their histories grow long.
WEIGHTS = {1: 4, 51: 4, 54: 3}
_MOVES = []


def move(weight, when=lambda game: True):
    def listed(play):
        _MOVES.append((play, weight, when))
        return play

    return listed


def make_a_move(game):
    """Draws moves by their weights until one can be made, so a seed mostly keeps its move while a game is shrunk."""
    while True:
        play, _, when = game.random.choices(_MOVES, [weight for _, weight, _ in _MOVES])[0]
        if when(game):
            game.trace.append(f"{play.__name__}:")
            return play(game, game.random)


def one_of(random, tags):
    return random.choices(tags, [WEIGHTS.get(tag, 1) for tag in tags])[0]


def present(random, stands, side):
    """Returns a side's stands that are not in reserve. Now and then the lost are among them."""
    there = [tag for tag in tags_of(side) if not stands[tag].in_reserve]
    able = [tag for tag in there if not stands[tag].lost]
    return able if able and random.random() < 0.85 else there


def targets(random, stands, side, most=1):
    there = present(random, stands, enemy_of(side))
    return tuple(dict.fromkeys(one_of(random, there) for _ in range(most)))


def results_for(tag):
    return [NO_EFFECT, *SECOND, "pinned", "shaken", "burning", DESTROYED, *([IMMOBILISED] if VEHICLES[tag] else [])]


def throw(game, roll, settles=0.7):
    """Gives a roll its faces one at a time. It may be left waiting, with or without some of them."""
    to_the_end = game.random.random() < settles
    while roll in game.rolls:
        face = game.random.randint(1, roll.next_die(roll.faces))
        if not to_the_end and not roll.next_die([*roll.faces, face]):
            return
        game.give(roll, face)
        if not to_the_end and game.random.random() < 0.5:
            return


def half_rolled(game, random):
    """Begins a bombardment on a side's phone, and leaves it waiting for its last face."""
    side = random.choice([GERMAN, FRENCH])
    roll = game.attack(Aim(side, BOMBARDMENT, targets(random, game.page.stands, side, 3)), f"{side} x")
    throw(game, roll, 0)
    return roll


def other_aim(random, game, deed):
    stands, aim = game.page.before(deed.place), deed.aim
    changes = [{"targets": targets(random, stands, aim.side, 3 if aim.firer == BOMBARDMENT else 1)}]
    if aim.firer != BOMBARDMENT:
        changes.append({"firer": random.choice(present(random, stands, aim.side))})
        changes += [] if aim.assault else [{"range": random.choice(list(RANGES))}]
    return aim._replace(**random.choice(changes))


def other_test(random, deed):
    tag = random.choice(list(deed.values))
    results = [True, False] if deed.kind == "rally" else ["holds", "panics", RAN_AWAY]
    return tag, random.choice([each for each in results if each != deed.values[tag]])


def has(*kinds):
    return lambda game: game.page.of_kind(*kinds)


def attack(game, random, assault=False):
    side, stands = random.choice([GERMAN, FRENCH]), game.page.stands
    firer, band = random.choice(present(random, stands, side)), "medium" if assault else random.choice(list(RANGES))
    throw(game, game.attack(Aim(side, firer, targets(random, stands, side), band, assault)), 0.5 if assault else 0.85)


@move(3)
def fire(game, random):
    attack(game, random)


@move(3)
def volley(game, random):
    for _ in range(3):
        attack(game, random)


@move(1)
def mark_and_fire(game, random):
    """A vehicle is marked by hand and then fired at, so that one more pin immobilises it."""
    side, stands = random.choice([GERMAN, FRENCH]), game.page.stands
    if able := [tag for tag in tags_of(enemy_of(side)) if VEHICLES[tag] and stands[tag].status == ON_TABLE]:
        tag = random.choice(able)
        for marker in sorted({"pinned", "shaken"} - stands[tag].markers):
            game.mark(tag, marker)
        throw(game, game.attack(Aim(side, random.choice(present(random, stands, side)), (tag,))))


@move(3)
def assault(game, random):
    foot = [tag for tag in (54, 55) if not game.page.stands[tag].in_reserve]
    usual = [(1, one_of(random, foot))] if foot and random.random() < 0.4 else []
    firer, target = next(iter(game.page.assaults + usual), (0, 0))
    if firer and random.random() < 0.7 and not any(game.page.stands[tag].in_reserve for tag in (firer, target)):
        throw(game, game.attack(Aim(GERMAN, firer, (target,), assault=True)), 0.5)
    else:
        attack(game, random, assault=True)


@move(2)
def bombard(game, random):
    waiting = [task[1] for task in game.page.tasks if task[0] == "strike"]
    side = random.choice([GERMAN, FRENCH])
    card = 0 if random.random() < 0.2 else random.choice(waiting or [game.draw(side)])
    side = game.page.cards.get(card, side)
    if random.random() < 0.85:
        throw(game, game.attack(Aim(side, BOMBARDMENT, targets(random, game.page.stands, side, 3), card=card)), 0.5)


@move(4, lambda game: game.page.may_rally(GERMAN) or game.page.may_rally(FRENCH))
def rally(game, random):
    side = random.choice([side for side in (GERMAN, FRENCH) if game.page.may_rally(side)])
    tag = random.choice(game.page.may_rally(side))
    if "in cover" not in game.page.stands[tag].markers and random.random() < 0.4:
        game.mark(tag, "in cover")
    throw(game, game.rally(side))


@move(2.5)
def scare(game, random):
    page = game.page
    able = [tag for tag in (54, 55) if page.stands[tag].in_action and not (page.scare and tag in page.scare.values)]
    assaulted = [target for _, target in page.assaults]
    if tags := [tag for tag in able if tag in assaulted or random.random() < 0.7]:
        throw(game, game.scare(*tags), 0.6)


@move(1.5)
def sabotage(game, random):
    card = next((task[1] for task in game.page.tasks if task[0] == "sabotage"), 0) or game.draw("event")
    able = [tag for tag in tags_of(FRENCH) if VEHICLES[tag] and game.page.stands[tag].status == ON_TABLE]
    if random.random() < 0.85:
        throw(game, game.sabotage(card, tuple(random.sample(able, len(able)))), 0.5)


@move(3, lambda game: game.rolls)
def give_faces(game, random):
    throw(game, random.choice(game.rolls), 0.8)


@move(1)
def share_a_roll(game, random):
    """Several seats give, undo and redo the faces of one roll."""
    roll = random.choice([each for each in game.rolls if each.faces] or [half_rolled(game, random)])
    for _ in range(6):
        undoing = [seat for seat in SEATS if game.consoles[seat].update.undoes == "the last face"]
        redoing = [seat for seat in SEATS if game.consoles[seat].update.can_redo]
        ways = [(game.undo, seat) for seat in undoing] + [(game.redo, seat) for seat in redoing]
        if ways and random.random() < 0.6:
            way, seat = random.choice(ways)
            way(seat)
        else:
            throw(game, roll, 0)


@move(3, lambda game: game.page.results_wanted())
def give_a_result(game, random):
    deed, number = random.choice(game.page.results_wanted())
    game.set_result(deed, number, random.choice(results_for(deed.shots[number].target)))


@move(1, lambda game: game.rolls or game.page.tasks or game.page.results_wanted())
def drop(game, random):
    ways = [lambda: game.back(random.choice(game.rolls))] * 2 if game.rolls else []
    ways += [game.no_effect] if game.page.results_wanted() else []
    ways += [lambda task=task: game.skip(task) for task in game.page.tasks if task[0] in ("strike", "sabotage")]
    if random.random() < 0.2 or not ways:
        game.end_battle()
        game.check()
        ways = [game.undo, game.play_on]
    random.choice(ways)()


@move(3)
def by_hand(game, random):
    harmed = [tag for tag, stand in game.page.stands.items() if stand.harm]
    tag = one_of(random, [*ROSTER, *harmed * 2])
    stand = game.page.stands[tag]
    harms = [DESTROYED, RAN_AWAY, *([IMMOBILISED] if stand.vehicle else [])]
    ways = [(game.harm, random.choice([each for each in harms if each != stand.harm]))]
    ways += [(game.harm, None)] * 3 if stand.lost or stand.status == IMMOBILISED else []
    ways += [(game.clear, each) for each in sorted(stand.markers)]
    if not stand.lost:
        ways += [(game.mark, each) for each in SECOND if each not in stand.markers]
        ways += [(game.clear, "")] if stand.markers - SITUATIONS else []
    way, value = random.choice(ways)
    way(tag, value)


@move(1)
def reserve(game, random):
    """One stand of each side always stays on the table, to fire and be fired at."""
    stands = {tag: stand for tag, stand in game.page.stands.items() if tag not in (3, 53) and not stand.lost}
    if likely := [tag for tag, stand in stands.items() if stand.in_reserve or stand.harm] or list(stands):
        tag = random.choice(likely)
        if stands[tag].vehicle and stands[tag].status == ON_TABLE and random.random() < 0.5:
            game.harm(tag, IMMOBILISED)
        game.reserve(tag, not stands[tag].in_reserve)


@move(2.5)
def next_turn(game, random):
    game.go_to_turn(game.page.turn + random.choice([1] * 8 + [3]))


@move(1, lambda game: game.page.turn > 1)
def set_the_turn_back(game, random):
    """A stand is dazed first, since only a turn that goes forward may lapse that."""
    if able := [tag for tag, stand in game.page.stands.items() if stand.in_action and "dazed" not in stand.markers]:
        game.mark(random.choice(able), "dazed")
    game.go_to_turn(random.randrange(1, game.page.turn))


@move(2, has("shot"))
def other_result(game, random):
    deed = random.choice(game.page.of_kind("shot"))
    number, shot = random.choice(list(enumerate(deed.shots)))
    game.set_result(deed, number, random.choice([each for each in results_for(shot.target) if each != shot.result]))


@move(3, has("shot"))
def aim_anew(game, random):
    deed = random.choice(game.page.of_kind("shot"))
    throw(game, game.aim_anew(deed, other_aim(random, game, deed)))


@move(1.5, has("rally", "scare"))
def other_test_result(game, random):
    deed = random.choice(game.page.of_kind("rally") + game.page.of_kind("scare") * 3)
    tag, value = other_test(random, deed)
    game.set_test(deed, tag, None if deed.kind == "scare" and len(deed.values) > 1 and random.random() < 0.2 else value)


@move(2, has("shot", "rally", "scare"))
def reroll(game, random):
    rolled = game.page.of_kind("shot", "rally", "scare") + [d for d in game.page.of_kind("sabotage") if d.faces]
    throw(game, game.reroll(random.choice(rolled)), 0.6)


@move(2, has("shot", "rally", "scare", "harm by hand", "mark by hand", "clear by hand"))
def strike_out(game, random):
    deeds = game.page.of_kind("shot", "rally", "scare", "harm by hand", "mark by hand", "clear by hand")
    waited_on = [deed for deed in deeds if any(roll.deed.place == deed.place for roll in game.rolls)]
    game.strike_out(random.choice(deeds + waited_on * 5))


@move(1.5, lambda game: game.page.cards)
def take_back(game, random):
    used = [deed.card for deed in game.page.deeds.values() if deed.card]
    game.take_back(random.choice([*game.page.cards, *used * 3]))


@move(1, has("shot", "rally", "scare"))
def change_and_change_back(game, random):
    deed = random.choice(game.page.of_kind("shot", "rally", "scare"))
    if deed.kind != "shot":
        tag, value = other_test(random, deed)
        game.change_and_change_back(
            lambda: game.set_test(deed, tag, value), lambda: game.set_test(deed, tag, deed.values[tag])
        )
    elif settled := [(number, shot) for number, shot in enumerate(deed.shots) if shot.result]:
        number, shot = random.choice(settled)
        value = random.choice([each for each in results_for(shot.target) if each != shot.result])
        game.change_and_change_back(
            lambda: game.set_result(deed, number, value), lambda: game.set_result(deed, number, shot.result)
        )


@move(2, lambda game: len(game.done) > 1)
def undo(game, random):
    for _ in range(random.choice([1, 1, 2, 3])):
        if seats := [seat for seat in SEATS if game.may_undo(seat)]:
            faces = [seat for seat in seats if game.consoles[seat].update.undoes == "the last face"]
            game.undo(random.choice(seats + faces * 3))
            game.check()
    while random.random() < 0.5 and (seats := [s for s in SEATS if game.consoles[s].update.can_redo]):
        game.redo(random.choice(seats))


@move(1, lambda game: any(console.update.can_redo for console in game.consoles.values()))
def redo(game, random):
    game.redo(random.choice([seat for seat in SEATS if game.consoles[seat].update.can_redo]))


@move(1)
def restart(game, random):
    if not any(roll.faces for roll in game.rolls):
        half_rolled(game, random)
    game.restart()


@move(1)
def undo_under_a_roll(game, random):
    """A roll is begun in a new turn, and the referee then undoes Next turn."""
    game.go_to_turn(game.page.turn + 1)
    half_rolled(game, random)
    game.undo(random.choice(["", "referee x"]))
    game.check()
    if random.random() < 0.3:
        game.restart()
    if game.consoles[""].update.can_redo and random.random() < 0.8:
        game.redo()


@move(1, has("shot"))
def other_range_and_back(game, random):
    """Only where the chart gave the result, and the shot's terms are still those that it would now be given."""

    def is_as_it_would_be(deed):
        shot, (now, *_) = deed.shots[0], shots_for(deed.aim, game.page.before(deed.place))
        return shot.result and not (shot.said or shot.held) and shot.unrolled() == now

    fire = (each for each in game.page.of_kind("shot") if each.aim.firer != BOMBARDMENT and not each.aim.assault)
    if deeds := list(filter(is_as_it_would_be, fire)):
        deed = random.choice(deeds)
        game.change_and_change_back(
            lambda: game.aim_anew(deed, deed.aim._replace(range=random.choice(list(RANGES)))),
            lambda: game.aim_anew(game.page.deeds[deed.place], deed.aim),
        )
