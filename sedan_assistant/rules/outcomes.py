"""What can happen in a battle. These are stored, so a field is never renamed or dropped."""

from collections.abc import Iterator, Mapping

from attrs import evolve

from sedan_assistant.journal import Outcome
from sedan_assistant.records import frozen
from sedan_assistant.rules.cards import Card, Copies, Deck, deck_of
from sedan_assistant.rules.dice import Roll
from sedan_assistant.rules.state import Effect, Shown, Stand, State, Task


def _with_deck(state: State, name: str, deck: Deck) -> State:
    return state.but(decks={**state.decks, name: deck})


def _after_draw(state: State, draw_id: int, outcome: Outcome[State]) -> State:
    """Pin an outcome to the card that caused it, if that card is still on show."""
    for name, shown in state.shown.items():
        if shown.draw.id == draw_id:
            return state.but(shown={**state.shown, name: evolve(shown, led_to=(*shown.led_to, outcome))})
    return state


def _with_effect(state: State, effect: Effect) -> State:
    others = state.effects if effect.id >= state.next_id else _without(state, effect.id)
    return state.but(effects=(*others, effect), next_id=max(state.next_id, effect.id + 1))


def _without(state: State, effect_id: int) -> tuple[Effect, ...]:
    return tuple([effect for effect in state.effects if effect.id != effect_id])


def _with_status(state: State, ids: set[int], status: str) -> State:
    return state.but(stands=tuple(evolve(s, status=status) if s.id in ids else s for s in state.stands))


@frozen
class BattleStarted(Outcome[State]):
    seed: int
    options: Mapping[str, str]
    decks: Mapping[str, tuple[Copies, ...]]

    def apply(self, state: State) -> State:
        decks = {name: deck_of(contents) for name, contents in self.decks.items()}
        return State(seed=self.seed, options=self.options, decks=decks)


@frozen
class Counted(Outcome[State]):
    """How far each stream of app dice and cards has been used."""

    counts: Mapping[str, int]

    def apply(self, state: State) -> State:
        return state.but(counts={**state.counts, **self.counts})


@frozen
class Corrected(Outcome[State]):
    """Marks its action as a correction, a re-roll or a redraw."""

    how: str = "correction"


@frozen
class Noted(Outcome[State]):
    text: str


@frozen
class OptionSet(Outcome[State]):
    key: str
    value: str
    label: str
    choice: str

    def apply(self, state: State) -> State:
        return state.but(options={**state.options, self.key: self.value})


@frozen
class TurnSet(Outcome[State]):
    turn: int
    lapsed: tuple[Effect, ...] = ()

    def apply(self, state: State) -> State:
        return state.but(turn=self.turn)


@frozen
class CardDrawn(Outcome[State]):
    id: int
    deck: str
    card: Card
    real: bool = False
    # False where a real card was not in the pile, as the app had it.
    expected: bool = True
    goes_back: bool = False
    # The artillery's class, for a bombardment.
    detail: str = ""

    def apply(self, state: State) -> State:
        deck = state.decks[self.deck]
        if self.expected and not self.goes_back:
            deck = deck.without("pile", self.card.key).adding("discards", [self.card.key])
        shown = {**state.shown, self.deck: Shown(self, state.turn)}
        return state.but(decks={**state.decks, self.deck: deck}, shown=shown, next_id=self.id + 1)


@frozen
class Reshuffled(Outcome[State]):
    deck: str
    why: str

    def apply(self, state: State) -> State:
        deck = state.decks[self.deck]
        return _with_deck(state, self.deck, Deck(deck.cards, ()).adding("pile", deck.pile + deck.discards))


@frozen
class CardMoved(Outcome[State]):
    deck: str
    card: Card
    to: str

    def apply(self, state: State) -> State:
        source = "discards" if self.to == "pile" else "pile"
        deck = state.decks[self.deck].without(source, self.card.key).adding(self.to, [self.card.key])
        return _with_deck(state, self.deck, deck)


@frozen
class CardChanged(Outcome[State]):
    """The card `was` is now `card`, with this many copies in each pile."""

    deck: str
    was: str
    card: Card
    in_pile: int
    in_discards: int

    def apply(self, state: State) -> State:
        old, key = state.decks[self.deck], self.card.key
        cards = [self.card if card.key == self.was else card for card in old.cards]
        if self.card not in cards:
            cards.append(self.card)
        if self.card.is_own and not self.in_pile + self.in_discards:
            cards.remove(self.card)
        pile = tuple(k for k in old.pile if k != self.was)
        deck = Deck(tuple(cards), pile, tuple(key if k == self.was else k for k in old.discards))
        while deck.discards.count(key) > self.in_discards:
            deck = deck.without("discards", key)
        return _with_deck(state, self.deck, deck.adding("pile", [key] * self.in_pile))


@frozen
class CardSwapped(Outcome[State]):
    """Grenades, or their reversal. `where` is empty if there was no card to take."""

    id: int
    where: str
    taken: str
    given: str
    real: bool = False

    def apply(self, state: State) -> State:
        if self.where:
            deck = state.decks["french"].without(self.where, self.taken).adding(self.where, [self.given])
            state = _with_deck(state, "french", deck)
        return _after_draw(state, self.id, self)


@frozen
class StrikeCancelled(Outcome[State]):
    id: int
    fighters: Effect

    def apply(self, state: State) -> State:
        return _after_draw(state.but(effects=_without(state, self.fighters.id)), self.id, self)


@frozen
class FightersAlreadyUp(Outcome[State]):
    id: int

    def apply(self, state: State) -> State:
        return _after_draw(state, self.id, self)


@frozen
class EffectSet(Outcome[State]):
    effect: Effect

    def apply(self, state: State) -> State:
        return _after_draw(_with_effect(state, self.effect), self.effect.id, self)


@frozen
class EffectEnded(Outcome[State]):
    effect: Effect

    def apply(self, state: State) -> State:
        return _after_draw(state.but(effects=_without(state, self.effect.id)), self.effect.id, self)


@frozen
class TaskOpened(Outcome[State]):
    task: Task

    def apply(self, state: State) -> State:
        return state.but(tasks=(*state.tasks, self.task), next_id=max(state.next_id, self.task.id + 1))


@frozen
class TaskClosed(Outcome[State]):
    task: Task
    skipped: bool = False

    def apply(self, state: State) -> State:
        return state.but(tasks=tuple(task for task in state.tasks if task.id != self.task.id))


@frozen
class StandsSet(Outcome[State]):
    """Stands that join the game, or replace those with their ids."""

    stands: tuple[Stand, ...]
    why: str

    def apply(self, state: State) -> State:
        stands = {stand.id: stand for stand in (*state.stands, *self.stands)}
        return state.but(stands=tuple(stands.values()), next_id=max(state.next_id, max(stands) + 1))


@frozen
class StandsRemoved(Outcome[State]):
    stands: tuple[Stand, ...]

    def apply(self, state: State) -> State:
        ids = {stand.id for stand in self.stands}
        return state.but(stands=tuple(stand for stand in state.stands if stand.id not in ids))


@frozen
class Assaulted(Outcome[State]):
    """An assault that waits for the Panzer Scare."""

    firer: str
    target: str

    @property
    def pair(self) -> str:
        return f"{self.firer}\n{self.target}"

    def apply(self, state: State) -> State:
        return state.but(scare_prompted_by=self.pair)


@frozen
class ScareSet(Outcome[State]):
    spent: bool

    def apply(self, state: State) -> State:
        latest = state.latest if self.spent else evolve(state.latest, scare=None)
        return state.but(scare_spent=self.spent, scare_prompted_by="", latest=latest)


@frozen
class RollWithdrawn(Outcome[State]):
    """The last roll went with a redrawn card, so it cannot be re-rolled."""

    def apply(self, state: State) -> State:
        return state.but(latest=evolve(state.latest, roll=None))


class Rolled(Outcome[State]):
    """An outcome with dice in it."""

    __slots__ = ()

    def rolls(self) -> Iterator[tuple[str, Roll]]:
        """Each roll, with the side that made it."""
        raise NotImplementedError


@frozen
class DiceRolled(Rolled):
    roll: Roll
    side: str = ""

    def rolls(self) -> Iterator[tuple[str, Roll]]:
        yield self.side, self.roll

    def apply(self, state: State) -> State:
        return state.but(latest=evolve(state.latest, roll=self, dice=self))


@frozen
class Cpts:
    side: str
    turn: int
    roll: Roll
    points: int
    halved: bool = False


@frozen
class CptsRolled(Rolled):
    results: tuple[Cpts, ...]

    def rolls(self) -> Iterator[tuple[str, Roll]]:
        return ((result.side, result.roll) for result in self.results)

    def apply(self, state: State) -> State:
        cpts = {**state.cpts, **{result.side: result for result in self.results}}
        return state.but(cpts=cpts, latest=evolve(state.latest, roll=self))


@frozen
class AircraftRolled(Rolled):
    task: Task
    side: str
    roll: Roll
    bonus: int
    aircraft: str = ""

    @property
    def total(self) -> int:
        return self.roll.total + self.bonus

    def rolls(self) -> Iterator[tuple[str, Roll]]:
        yield self.side, self.roll

    def apply(self, state: State) -> State:
        return _after_draw(state.but(latest=evolve(state.latest, roll=self)), self.task.id, self)


@frozen
class TurnsRolled(Rolled):
    """How long cut lines or a reminder last."""

    task: Task
    roll: Roll
    effect: Effect
    # For cut lines: the last turn covered once other cuts are counted.
    through: int

    def rolls(self) -> Iterator[tuple[str, Roll]]:
        yield "french" if self.effect.kind == "lines" else "", self.roll

    def apply(self, state: State) -> State:
        state = _with_effect(state, self.effect).but(latest=evolve(state.latest, roll=self))
        return _after_draw(state, self.task.id, self)


@frozen
class UnitRoll:
    """One unit's die in Sabotage or the Scare. `stand` is 0 for a unit in no roster."""

    name: str
    roll: Roll
    result: str
    stand: int = 0


@frozen
class Sabotaged(Rolled):
    task: Task
    order: tuple[int, ...]
    tests: tuple[UnitRoll, ...]
    victim: Stand | None

    def rolls(self) -> Iterator[tuple[str, Roll]]:
        return (("french", test.roll) for test in self.tests)

    def apply(self, state: State) -> State:
        if self.victim:
            state = _with_status(state, {self.victim.id}, "immobilised")
        latest = evolve(state.latest, sabotage=self, roll=self if self.tests else state.latest.roll)
        return _after_draw(state.but(latest=latest), self.task.id, self)


@frozen
class ScareRolled(Rolled):
    tests: tuple[UnitRoll, ...]
    edge_cm: int

    def rolls(self) -> Iterator[tuple[str, Roll]]:
        return (("french", test.roll) for test in self.tests)

    def apply(self, state: State) -> State:
        state = _with_status(state, {test.stand for test in self.tests if test.result == "runs"}, "ran away")
        return state.but(scare_spent=True, latest=evolve(state.latest, roll=self, scare=self))


@frozen
class AttackRolled(Rolled):
    firer: str
    type: str
    side: str
    weapon: str
    origin: str
    band: str
    modifier: int
    roll: Roll
    target: str = ""
    assault: bool = False
    to_beat: int | None = None
    against: Roll | None = None

    @property
    def total(self) -> int:
        return self.roll.total + self.modifier

    @property
    def verdict(self) -> str:
        if self.to_beat is None:
            return ""
        return "beats" if self.total > self.to_beat else "ties" if self.total == self.to_beat else "falls short"

    def rolls(self) -> Iterator[tuple[str, Roll]]:
        yield self.side, self.roll
        if self.against:
            yield {"german": "french", "french": "german"}.get(self.side, ""), self.against

    def apply(self, state: State) -> State:
        return state.but(latest=evolve(state.latest, roll=self, attack=self))
