"""What can happen in a battle, rolls apart. These are stored, so a change to one needs an upgrade."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from attrs import evolve, frozen

from sedan_assistant.journal import Outcome
from sedan_assistant.rules.battle.state import Cpts, Shown, State, Task
from sedan_assistant.rules.pieces import Card, Copies, Deck, DeckName, Effect, Pile, Side, Stand, Status, deck_of


def _with_deck(state: State, name: DeckName, deck: Deck) -> State:
    return evolve(state, decks={**state.decks, name: evolve(deck, drawn=state.decks[name].drawn)})


def after_draw(state: State, draw_id: int, outcome: Outcome[State]) -> State:
    """Pin an outcome to the card that caused it, if that card is still on show."""
    for name, shown in state.shown.items():
        if shown.id == draw_id:
            return evolve(state, shown={**state.shown, name: evolve(shown, led_to=(*shown.led_to, outcome))})
    return state


def with_effect(state: State, effect: Effect) -> State:
    others = state.effects if effect.id >= state.next_id else _other_effects(state, effect.id)
    return evolve(state, effects=(*others, effect), next_id=max(state.next_id, effect.id + 1))


def _other_effects(state: State, effect_id: int) -> tuple[Effect, ...]:
    return tuple([effect for effect in state.effects if effect.id != effect_id])


def with_stands(state: State, stands: Iterable[Stand]) -> State:
    return evolve(state, stands=tuple({stand.id: stand for stand in (*state.stands, *stands)}.values()))


def with_status(state: State, ids: set[int], status: Status) -> State:
    return evolve(state, stands=tuple(evolve(s, status=status) if s.id in ids else s for s in state.stands))


@frozen(slots=False)
class BattleStarted(Outcome[State]):
    seed: int
    options: Mapping[str, str]
    decks: Mapping[DeckName, tuple[Copies, ...]]

    def apply(self, state: State) -> State:
        decks = {name: deck_of(contents) for name, contents in self.decks.items()}
        # An option that is newer than the game keeps the default that the blank state has.
        return evolve(state, seed=self.seed, options={**state.options, **self.options}, decks=decks)


@frozen(slots=False)
class Counted(Outcome[State]):
    """How far each stream of app dice and cards has been used."""

    counts: Mapping[str, int]

    def apply(self, state: State) -> State:
        return evolve(state, counts={**state.counts, **self.counts})


class Correction(StrEnum):
    PLAIN = "correction"
    REDRAW = "redraw"
    REROLL = "re-roll"


@frozen(slots=False)
class Corrected(Outcome[State]):
    """Marks its action as a correction, a re-roll or a redraw."""

    how: Correction = Correction.PLAIN


@frozen(slots=False)
class Noted(Outcome[State]):
    text: str


@frozen(slots=False)
class OptionSet(Outcome[State]):
    key: str
    value: str
    label: str
    choice: str

    def apply(self, state: State) -> State:
        return evolve(state, options={**state.options, self.key: self.value})


@frozen(slots=False)
class TurnSet(Outcome[State]):
    turn: int
    lapsed: tuple[Effect, ...] = ()
    # The sequence cards that the turn before left in the pile.
    undealt: int = 0
    # Its bombardments and air strikes that were given no target.
    unaimed: tuple[str, ...] = ()

    def apply(self, state: State) -> State:
        return evolve(state, turn=self.turn, assault_waiting=None, fired={}, tried_to_rally=frozenset())


@frozen(slots=False)
class CardDrawn(Outcome[State]):
    id: int
    deck: DeckName
    card: Card
    real: bool = False
    # False where a real card was not in the pile, as the app had it.
    expected: bool = True
    goes_back: bool = False
    # The artillery's class for a bombardment, or whose sequence card it is.
    detail: str = ""

    def apply(self, state: State) -> State:
        deck = state.decks[self.deck]
        if self.expected and not self.goes_back:
            deck = deck.removing(Pile.DRAW, self.card.key).adding(Pile.DISCARDS, [self.card.key])
        deck = evolve(deck, drawn=state.decks[self.deck].drawn + 1)
        shown = {**state.shown, self.deck: Shown(self.id, self.card, state.turn, self.expected, self.detail)}
        return evolve(state, decks={**state.decks, self.deck: deck}, shown=shown, next_id=self.id + 1)


@frozen(slots=False)
class Reshuffled(Outcome[State]):
    deck: DeckName
    why: str

    def apply(self, state: State) -> State:
        deck = state.decks[self.deck]
        return _with_deck(state, self.deck, Deck(deck.cards, ()).adding(Pile.DRAW, deck.pile + deck.discards))


@frozen(slots=False)
class CardMoved(Outcome[State]):
    deck: DeckName
    card: Card
    to: Pile

    def apply(self, state: State) -> State:
        deck = state.decks[self.deck].removing(self.to.other, self.card.key).adding(self.to, [self.card.key])
        return _with_deck(state, self.deck, deck)


@frozen(slots=False)
class CardChanged(Outcome[State]):
    """The card `was` is now `card`, with this many copies in each pile."""

    deck: DeckName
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
            deck = deck.removing(Pile.DISCARDS, key)
        return _with_deck(state, self.deck, deck.adding(Pile.DRAW, [key] * self.in_pile))


@frozen(slots=False)
class CardSwapped(Outcome[State]):
    """Grenades, or their reversal. `where` is None if there was no card to take."""

    id: int
    where: Pile | None
    taken: str
    given: str
    real: bool = False

    def apply(self, state: State) -> State:
        if self.where:
            deck = state.decks[DeckName.FRENCH].removing(self.where, self.taken).adding(self.where, [self.given])
            state = _with_deck(state, DeckName.FRENCH, deck)
        return after_draw(state, self.id, self)


@frozen(slots=False)
class StrikeCancelled(Outcome[State]):
    id: int
    fighters: Effect
    # Other Fighters that the one strike uses up.
    others: tuple[Effect, ...] = ()

    @property
    def spent(self) -> tuple[Effect, ...]:
        return self.fighters, *self.others

    def apply(self, state: State) -> State:
        spent = {effect.id for effect in self.spent}
        return after_draw(evolve(state, effects=tuple(e for e in state.effects if e.id not in spent)), self.id, self)


@frozen(slots=False)
class StrikeRestored(Outcome[State]):
    """The Fighters that cancelled this strike were taken back."""

    id: int

    def apply(self, state: State) -> State:
        return after_draw(state, self.id, self)


@frozen(slots=False)
class FightersAlreadyUp(Outcome[State]):
    id: int

    def apply(self, state: State) -> State:
        return after_draw(state, self.id, self)


@frozen(slots=False)
class EffectSet(Outcome[State]):
    effect: Effect

    def apply(self, state: State) -> State:
        return after_draw(with_effect(state, self.effect), self.effect.id, self)


@frozen(slots=False)
class EffectEnded(Outcome[State]):
    effect: Effect

    def apply(self, state: State) -> State:
        return after_draw(evolve(state, effects=_other_effects(state, self.effect.id)), self.effect.id, self)


@frozen(slots=False)
class TaskOpened(Outcome[State]):
    task: Task

    def apply(self, state: State) -> State:
        return evolve(state, tasks=(*state.tasks, self.task), next_id=max(state.next_id, self.task.id + 1))


@frozen(slots=False)
class TaskClosed(Outcome[State]):
    task: Task
    skipped: bool = False

    def apply(self, state: State) -> State:
        return evolve(state, tasks=tuple(task for task in state.tasks if task.id != self.task.id))


class StandChange(StrEnum):
    ADDED = "added"
    STATUS = "status"
    KIND = "kind"
    NAME = "name"
    TYPE = "type"
    MARKED = "marked"
    CLEARED = "cleared"
    ARRIVED = "arrived"
    DELAYED = "delayed"
    REVEALED = "revealed"
    SKILL = "skill"
    GUN = "gun"


@frozen(slots=False)
class StandsSet(Outcome[State]):
    """Stands that join the game, or replace those with their ids."""

    stands: tuple[Stand, ...]
    why: StandChange
    # The marker, or else the gun.
    marker: str = ""
    # Where they have come on.
    where: str = ""

    def apply(self, state: State) -> State:
        state = with_stands(state, self.stands)
        if self.why != StandChange.ADDED:
            return state
        next_id = max(state.next_id, *(stand.id + 1 for stand in self.stands))
        return evolve(state, next_id=next_id, tags=state.tags | {stand.tag for stand in self.stands})


@frozen(slots=False)
class StandsRemoved(Outcome[State]):
    stands: tuple[Stand, ...]
    # They were only picked and dropped during set-up, so their tags may be given again.
    frees_tags: bool = False

    def apply(self, state: State) -> State:
        ids = {stand.id for stand in self.stands}
        tags = state.tags - {stand.tag for stand in self.stands} if self.frees_tags else state.tags
        return evolve(state, stands=tuple(stand for stand in state.stands if stand.id not in ids), tags=tags)


@frozen(slots=False)
class Assaulted(Outcome[State]):
    """An assault that waits for the Panzer Scare."""

    firer: str
    target: str

    def apply(self, state: State) -> State:
        return evolve(state, assault_waiting=(self.firer, self.target))


@frozen(slots=False)
class CardTakenBack(Outcome[State]):
    """The draw with this id no longer counts. The outcomes beside this one reverse what it did."""

    id: int
    # Given where no new draw follows, for the log to name it.
    card: Card | None = None
    turn: int = 0

    def apply(self, state: State) -> State:
        return evolve(state, taken_back=state.taken_back | {self.id})


@frozen(slots=False)
class CptsChanged(Outcome[State]):
    """Cpts that were rolled already are spent, or given back. With none spent, they are halved or whole again."""

    cpts: Cpts
    spent: int = 0

    def apply(self, state: State) -> State:
        return evolve(state, cpts={**state.cpts, self.cpts.side: self.cpts})


@frozen(slots=False)
class BreakPointReached(Outcome[State]):
    """It ends nothing."""

    side: Side
    lost: int
