"""What can happen in a battle, apart from the ledger's facts. These are stored, so a change to one needs an upgrade."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from attrs import evolve, field, frozen

from sedan_assistant.journal import Outcome
from sedan_assistant.rules.battle.state import Cpts, Shown, State, Task
from sedan_assistant.rules.pieces import Card, Copies, Deck, DeckName, Effect, Pile, Side, Stand, deck_of
from sedan_assistant.rules.pieces.stands import UNHARMED


def _with_deck(state: State, name: DeckName, deck: Deck) -> State:
    return evolve(state, decks={**state.decks, name: evolve(deck, drawn=state.decks[name].drawn)})


def after_draw(state: State, draw_id: int, outcome: Outcome[State]) -> State:
    for name, shown in state.shown.items():
        if shown.id == draw_id:
            return evolve(state, shown={**state.shown, name: shown._replace(led_to=(*shown.led_to, outcome))})
    return state


def with_effect(state: State, effect: Effect) -> State:
    others = state.effects if effect.id >= state.next_id else _other_effects(state, effect.id)
    return evolve(state, effects=(*others, effect), next_id=max(state.next_id, effect.id + 1))


def _other_effects(state: State, effect_id: int) -> tuple[Effect, ...]:
    return tuple([effect for effect in state.effects if effect.id != effect_id])


def _details(stands: Iterable[Stand]) -> tuple[Stand, ...]:
    return tuple(stand if stand.condition == UNHARMED else evolve(stand, condition=UNHARMED) for stand in stands)


@frozen(slots=False, eq=False, repr=False)
class BattleStarted(Outcome[State]):
    seed: int
    options: Mapping[str, str]
    decks: Mapping[DeckName, tuple[Copies, ...]]

    def apply(self, state: State) -> State:
        decks = {name: deck_of(contents) for name, contents in self.decks.items()}
        # An option that is newer than the game keeps the default that the blank state has.
        return evolve(state, seed=self.seed, options={**state.options, **self.options}, decks=decks)


@frozen(slots=False, eq=False, repr=False)
class Counted(Outcome[State]):
    """How far each stream of app dice and cards has been used."""

    counts: Mapping[str, int]

    def apply(self, state: State) -> State:
        return evolve(state, counts={**state.counts, **self.counts})


class Correction(StrEnum):
    PLAIN = "correction"
    REDRAW = "redraw"
    REROLL = "re-roll"


@frozen(slots=False, eq=False, repr=False)
class Corrected(Outcome[State]):
    """Marks its action as a correction, a re-roll or a redraw."""

    how: Correction = Correction.PLAIN


@frozen(slots=False, eq=False, repr=False)
class OptionSet(Outcome[State]):
    key: str
    value: str
    label: str
    choice: str

    def apply(self, state: State) -> State:
        return evolve(state, options={**state.options, self.key: self.value})


@frozen(slots=False, eq=False, repr=False)
class Said(Outcome[State]):
    text: str
    warns: bool = False


@frozen(slots=False, eq=False, repr=False)
class MadeBy(Outcome[State]):
    seat: str


@frozen(slots=False, eq=False, repr=False)
class Told(Outcome[State]):
    """The answer to a question that the app asks once. The tables keep it, and undoing this action forgets it."""

    # The part of the tables, such as "values" or "dice", and the name within that part.
    part: str
    name: str
    text: str = ""
    was: str = ""


@frozen(slots=False, eq=False, repr=False)
class Dropped(Outcome[State]):
    """The begun rolls and the attacks with these ids are no longer waited for."""

    rolls: tuple[int, ...] = ()
    attacks: tuple[int, ...] = ()

    def apply(self, state: State) -> State:
        unsettled = tuple(each for each in state.unsettled if each.id not in self.attacks)
        next_id = max(state.next_id, max(self.rolls, default=0) + 1)
        return evolve(state, unsettled=unsettled, dropped=state.dropped.union(self.rolls), next_id=next_id)


@frozen(slots=False, eq=False, repr=False)
class CardDrawn(Outcome[State]):
    id: int
    deck: DeckName
    card: Card
    real: bool = False
    # False if a real card was not in the app's copy of the pile.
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
        return evolve(
            state, decks={**state.decks, self.deck: deck}, shown=shown, next_id=max(state.next_id, self.id + 1)
        )


@frozen(slots=False, eq=False, repr=False)
class Reshuffled(Outcome[State]):
    deck: DeckName
    why: str

    def apply(self, state: State) -> State:
        deck = state.decks[self.deck]
        return _with_deck(state, self.deck, Deck(deck.cards, ()).adding(Pile.DRAW, deck.pile + deck.discards))


@frozen(slots=False, eq=False, repr=False)
class CardMoved(Outcome[State]):
    deck: DeckName
    card: Card
    to: Pile

    def apply(self, state: State) -> State:
        deck = state.decks[self.deck].removing(self.to.other, self.card.key).adding(self.to, [self.card.key])
        return _with_deck(state, self.deck, deck)


@frozen(slots=False, eq=False, repr=False)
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


@frozen(slots=False, eq=False, repr=False)
class CardSwapped(Outcome[State]):
    """A card swap made by Grenades, or its reversal. `where` is None if there was no card to take."""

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


@frozen(slots=False, eq=False, repr=False)
class StrikeCancelled(Outcome[State]):
    id: int
    fighters: Effect
    # Other Fighters that the one strike uses up.
    others: tuple[Effect, ...] = ()

    @property
    def spent(self) -> tuple[Effect, ...]:
        return self.fighters, *self.others

    def apply(self, state: State) -> State:
        spent = frozenset(effect.id for effect in self.spent)
        effects = tuple(effect for effect in state.effects if effect.id not in spent)
        return after_draw(evolve(state, effects=effects, cancelled={**state.cancelled, self.id: spent}), self.id, self)


@frozen(slots=False, eq=False, repr=False)
class StrikeRestored(Outcome[State]):
    """The strike is fired after all, since the Fighters that cancelled it were taken back."""

    id: int

    def apply(self, state: State) -> State:
        cancelled = {draw: fighters for draw, fighters in state.cancelled.items() if draw != self.id}
        return after_draw(evolve(state, cancelled=cancelled), self.id, self)


@frozen(slots=False, eq=False, repr=False)
class FightersAlreadyUp(Outcome[State]):
    id: int

    def apply(self, state: State) -> State:
        return after_draw(state, self.id, self)


@frozen(slots=False, eq=False, repr=False)
class EffectSet(Outcome[State]):
    effect: Effect

    def apply(self, state: State) -> State:
        return after_draw(with_effect(state, self.effect), self.effect.id, self)


@frozen(slots=False, eq=False, repr=False)
class EffectEnded(Outcome[State]):
    effect: Effect

    def apply(self, state: State) -> State:
        return after_draw(evolve(state, effects=_other_effects(state, self.effect.id)), self.effect.id, self)


@frozen(slots=False, eq=False, repr=False)
class TaskOpened(Outcome[State]):
    task: Task

    def apply(self, state: State) -> State:
        return evolve(state, tasks=(*state.tasks, self.task), next_id=max(state.next_id, self.task.id + 1))


@frozen(slots=False, eq=False, repr=False)
class TaskClosed(Outcome[State]):
    task: Task
    skipped: bool = False

    def apply(self, state: State) -> State:
        return evolve(state, tasks=tuple(task for task in state.tasks if task.id != self.task.id))


class StandChange(StrEnum):
    ADDED = "added"
    # The stand was taken into reserve, or brought on from there.
    MOVED = "moved"
    KIND = "kind"
    NAME = "name"
    TYPE = "type"
    ARRIVED = "arrived"
    DELAYED = "delayed"
    REVEALED = "revealed"
    HIDDEN = "hidden"
    # A hidden stand has a new note of where it is.
    WHERE = "where"
    SKILL = "skill"
    GUN = "gun"


@frozen(slots=False, eq=False, repr=False)
class StandsSet(Outcome[State]):
    """Stands that join the game, or new details for those with their ids. Each keeps its condition."""

    stands: tuple[Stand, ...] = field(converter=_details)
    why: StandChange
    gun: str = ""
    # Where the stands have come on.
    where: str = ""

    def apply(self, state: State) -> State:
        stands, unseen = {stand.id: stand for stand in state.stands}, dict(state.unseen)
        for stand in self.stands:
            stands[stand.id] = evolve(stand, condition=stands[stand.id].condition) if stand.id in stands else stand
            if stand.is_secret != len(places := unseen.get(stand.id, ())) % 2:
                unseen[stand.id] = (*places, state.next_id)
        tags = state.tags | {stand.tag for stand in self.stands}
        return evolve(state, stands=tuple(stands.values()), tags=tags, unseen=unseen)


@frozen(slots=False, eq=False, repr=False)
class StandsRemoved(Outcome[State]):
    stands: tuple[Stand, ...] = field(converter=_details)
    # The stands were only picked and dropped during set-up, so their tags may be given again.
    frees_tags: bool = False

    def apply(self, state: State) -> State:
        ids = {stand.id for stand in self.stands}
        return evolve(
            state,
            stands=tuple(stand for stand in state.stands if stand.id not in ids),
            removed=(*state.removed, *(stand for stand in state.stands if stand.id in ids)),
            tags=state.tags - {stand.tag for stand in self.stands} if self.frees_tags else state.tags,
        )


@frozen(slots=False, eq=False, repr=False)
class CardTakenBack(Outcome[State]):
    """The draw with this id no longer counts. The outcomes beside this one reverse what it did."""

    id: int
    # The card is given only if no new draw follows, so that the log can name it.
    card: Card | None = None
    turn: int = 0

    def apply(self, state: State) -> State:
        return evolve(state, taken_back=state.taken_back | {self.id})


@frozen(slots=False, eq=False, repr=False)
class CptsChanged(Outcome[State]):
    """Rolled Cpts were spent or given back. With `spent` 0, they were halved or made whole again."""

    cpts: Cpts
    spent: int = 0

    def apply(self, state: State) -> State:
        return evolve(state, cpts={**state.cpts, self.cpts.side: self.cpts})


@frozen(slots=False, eq=False, repr=False)
class BreakPointReached(Outcome[State]):
    """The app announces a break point, and the battle goes on."""

    side: Side
    lost: int
    # The point is 0 when a side that breaks at a share has recovered.
    point: int

    def apply(self, state: State) -> State:
        return evolve(state, broken=state.broken | {self.side} if self.point else state.broken - {self.side})
