"""The game's pieces: sides, stands, dice, cards and effects."""

from sedan_assistant.rules.pieces.cards import (
    DECKS,
    KNOWN_SEQUENCE,
    MAX_COPIES,
    STANDARD,
    Call,
    Card,
    Copies,
    Deck,
    DeckName,
    Event,
    Pile,
    check_copies,
    deck_of,
    own_card,
)
from sedan_assistant.rules.pieces.dice import (
    MAX_MODIFIER,
    Dice,
    Roll,
    faces_from,
    parse_dice,
    parse_number_or_dice,
    possible_faces,
    read_face,
    signed,
)
from sedan_assistant.rules.pieces.effects import Effect, EffectKind, run_through, traits_of
from sedan_assistant.rules.pieces.sides import SIDES, Side
from sedan_assistant.rules.pieces.stands import STAND_KINDS, WORKS, Due, Kind, Skill, Stand, Status, fates, free_tags
from sedan_assistant.rules.pieces.units import Strike, Unit, unit_of
