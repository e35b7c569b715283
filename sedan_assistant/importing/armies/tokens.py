"""A line of an army list, cut into tokens and then into phrases. A number that no rule claims stays a spare number."""

import re
from functools import cache, lru_cache
from typing import Any

from attrs import Factory, define

from sedan_assistant.rules.pieces import Kind
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.tables.names import words
from sedan_assistant.rules.tables.stand_types import Identity, identify
from sedan_assistant.storage import shipped

# A larger number with nothing to mark it is more likely a cost.
LIKELY_COUNT = 30
# A token has the role of the first rule that fits it.
_RULES = {
    "cost": r"(?:[@=:–—-] ?)?[0-9]{1,6}(?:[.,/+][0-9]{1,3})? ?{points}\b\.?(?: ?(?:each|ea\b\.?|/ ?\w+))?"
    r"|(?:cost|{points})(?: ?[:=] ?| )[0-9]{1,6}\b|\[[0-9]{2,6}\]|@ ?[0-9]{1,6}\b(?! {men})(?: each)?",
    "kind": rf"[(\[](?a:{'|'.join(Kind)})[)\]]",
    "date": r"[0-9]{1,2}(?:{ordinals}|\.)? {months}\b|{months},? [0-9]{4}\b|[0-9]{1,4}[./-][0-9]{1,2}[./-][0-9]{2,4}\b",
    "size": r"[0-9]{1,4}(?:[.,/-][0-9]{1,3})?(?:[ -]?{sizes}\b|(?<=3[58]) ?\(t\)|[\"\u2033”]| in\b(?=\.? {gun_words}))"
    r"|(?<!\S)\.[0-9]{2,3}\b|[468]x[468]\b(?![.,]| ?{sizes}\b)|(?<=de ){calibres}\b|{calibres}(?= {gun_words}s?\b)",
    "men": r"{n}[ -]?(?:{men_of} )?{men}\b|{men}(?: of |: ?| x ?| ){n}(?! ?[\w×])",
    "formula": r"(?<!\S)=[^\W\d]+(?:\([^()]{0,40}\))?",
    "of": r"(?:{each}\b[ :]*(?:{of}|{with})?|{of})[ :]+(?={n})",
    "each": r"{each}\b",
    "with": r"(?<=[ ,(]){with}(?:(?<=/)|\b)",
    "and": r"[;\t]|,(?![0-9]{3}\b)|(?<= )(?:{joins}|[&/])(?= )|\+",
    "label": r":|(?<=.)(?:=>?|->|\u2192|\.{3,}|…|[–—]|(?<= )-+|-(?= ))",
    "open": r"[(\[{]",
    "close": r"[)\]}]",
    "times": r"[×*]|(?<=[0-9])x|x(?![^\W\d])|(?<=[0-9] )x(?!(?-i:[a-z]{2}))",
    # A short name with its digits, as in T-13, D-2 and B1bis, or an ordinal, as in 2nd and “6. Kompanie”.
    "model": r"(?:[^\W\d]{1,4}[-\u2011](?=[0-9]{2})|(?:(?!x[0-9])[^\W\d]){1,5})[0-9]+(?:/[0-9]+|(?!x[0-9])[^\W\d]\w*)?"
    r"|[0-9]+(?:/[0-9]+)?(?:{ordinals}|[a-wyz])\b(?!-[0-9])|[#°º] ?[0-9]+"
    r"|(?![ivx])[^\W\d][-\u2011][0-9]\b|[0-9]{1,3}\.(?=[ /]?(?:{unit_sorts} )?[\w-]{0,20}{numbered_units}\b)",
    "number": r"(?<![\w)-])(?<![\w×*)] )[0-9]{1,2} ?\+ ?[0-9]{1,2}(?=[ x×]+\w)(?! {men}\b| {sizes}\b)"
    r"|[0-9]+(?:[.,/-][0-9]+)+|(?:^-)?{n}|\d+",
    "word": r"[^\W\d](?:(?!x[0-9])[^\W\d])*",
    "mark": r".",
}
_TOKEN = "(?:" + "|".join(f"(?P<{role}>{rule})" for role, rule in _RULES.items()) + ") *"
LINKS = ("of", "with", "and", "label", "open", "close")
_WORDS = ("word", "model", "size", "men", "date", "formula")


@cache
def list_words() -> dict[str, Any]:
    return shipped.toml("army_lists.toml")


@cache
def _any_of(groups: tuple[str, ...]) -> re.Pattern[str]:
    known = sorted((word for group in groups for word in list_words()[group]), key=len, reverse=True)
    return re.compile(rf"\b(?:{'|'.join(known)})s?\b")


@lru_cache(maxsize=256)
def _plain(text: str) -> str:
    return " ".join(words(text))


def says(text: str, *groups: str) -> bool:
    """Whether any word or phrase of these groups is in the text."""
    return bool(_any_of(groups).search(_plain(text)))


def is_only(text: str, *groups: str) -> bool:
    return bool(said := _plain(text)) and not _any_of(groups).sub("", said).strip()


@cache
def pattern(template: str) -> re.Pattern[str]:
    """Compiles a template, where `{group}` is any word of that group and `{n}` a number in digits or words."""

    def any_of(found: re.Match[str]) -> str:
        group = list_words()["numbers" if found[1] == "n" else found[1]]
        options = "|".join(map(re.escape, sorted(group, key=len, reverse=True)))
        return f"(?:[0-9]{{1,9}}(?![0-9])|(?a:{options})\\b)" if found[1] == "n" else f"(?:{options})"

    return re.compile(re.sub(r"\{([a-z_]+)\}", any_of, template), re.I)


def value_of(number: str) -> int | None:
    in_digits = re.fullmatch(r"-?\d{1,9}(?: ?\+ ?\d{1,2})?", number)
    return sum(map(int, number.split("+"))) if in_digits else list_words()["numbers"].get(number.lower())


@define(eq=False)
class Token:
    role: str
    # The text includes the spaces after it, so that the tokens add up to the line.
    text: str


@define(eq=False)
class Phrase:
    """The tokens from one link to the next."""

    link: str
    # The number of the pair of brackets that the phrase is in, or 0.
    bracket: int
    tokens: list[Token] = Factory(list)
    count: int | None = None
    # Why the phrase's count is only a guess, and the other reading.
    guess: tuple[str, int] | None = None
    identity: Identity = Factory(Identity)
    each: bool = False
    written: str = ""

    def text(self, *roles: str) -> str:
        return " ".join(token.text.strip() for token in self.tokens if token.role in (roles or _WORDS))


def tokens_in(line: str) -> list[Token]:
    return [Token(found.lastgroup or "", found[0]) for found in pattern(_TOKEN).finditer(line)]


def phrases_in(tables: Tables, line: str, numbered: bool = False) -> list[Phrase]:
    """Splits a line into phrases. If the line is `numbered`, a number at its end is part of the name."""
    tokens = tokens_in(line)
    if numbered and tokens[-1].role == "number" and len(tokens) > 1 and tokens[-2].role in (*_WORDS, "number"):
        tokens[-1].role = "model"
    _claim_numbers(tables, [token for token in tokens if token.role != "mark"])
    phrases, depth, pairs = [Phrase("and", 0)], 0, 0
    for at, token in enumerate(tokens):
        last = phrases[-1]
        pairs += token.role == "open" and not depth
        depth = max(0, depth + (token.role == "open") - (token.role == "close"))
        filled = last.count is not None or any(each.role in (*_WORDS, "number") for each in last.tokens)
        if token.role in LINKS and not filled and last.link != "close" and len(last.tokens) < 9:
            last.link = last.link if token.role == "and" and last.link in ("of", "label") else token.role
            last.bracket = pairs if depth else 0
        elif token.role in LINKS:
            phrases.append(last := Phrase(token.role, pairs if depth else 0))
        elif token.role == "count" and filled and (last.count is not None or _more_follows(tokens[at + 1 : at + 3])):
            phrases.append(last := Phrase("label", last.bracket))
        last.tokens.append(token)
        last.written += token.text
        last.each |= token.role in ("each", "of") and says(token.text, "each")
        last.count = value_of(token.text.strip()) if token.role == "count" else last.count
    for phrase in phrases:
        _claim_bare_count(phrase)
        phrase.identity = identify(tables, said) if (said := phrase.text()) else phrase.identity
    return phrases


def _more_follows(tokens: list[Token]) -> bool:
    return len(tokens) > 1 and tokens[0].role == "times" and tokens[1].role in (*_WORDS, "number")


def _claim_numbers(tables: Tables, tokens: list[Token]) -> None:
    """Marks numbers beside an “x” as counts. Others may belong to a name, as in “Pz 3”, “Mk 6” and “Platoon 2”."""
    padded = [*[Token("", "")] * 3, *tokens, *[Token("", "")] * 2]
    for at, token in enumerate(tokens, 3):
        first, before, after = padded[at - 2], padded[at - 1], padded[at + 1]
        left, right = (value_of(each.text.strip()) if each.role == "number" else None for each in (before, after))
        if token.role == "times" and left is not None and (right is None or (first.role not in _WORDS and left < 88)):
            before.role = "count"
        elif token.role == "times":
            after.role, token.role = (after.role, "word") if right is None else ("count", "times")
    for at, token in enumerate(tokens, 3):
        if token.role == "number":
            word, after, number = padded[at - 1].text, padded[at + 1], value_of(token.text.strip()) or 99
            runs = ("".join(each.text for each in padded[start : at + 1]) for start in range(at - 3, at + 1))
            if (
                any(tables.find(run) for run in runs if not re.search("[,;:=+]", run))
                or is_only(word, "before_a_model")
                or (is_only(word, "groups", "squads") and after.role not in _WORDS and not says_many(word.strip()))
                or (number > LIKELY_COUNT and re.fullmatch(r"[^\W\d]+[A-Z][^\W\d]* ?", word))
                or 1890 < number < 1946
            ):
                token.role = "model"


def _claim_bare_count(phrase: Phrase) -> None:
    """Takes a bare number as the phrase's count. “2 Platoon” is a name, and “2 x 3 tanks” are six."""
    solid, said = [token for token in phrase.tokens if token.role in (*_WORDS, "number")], phrase.text()
    for token in solid:
        if token.role != "number" or (number := value_of(token.text.strip())) is None:
            continue
        leads, unit = token is solid[0], is_only(said, "groups", "squads", "formations") and not says_many(said)
        if not leads and token.text.strip() == "an":
            token.role = "word"
        elif phrase.count is not None:
            if leads and said and phrase.text("times") and number <= 12:
                phrase.guess = "Its two counts are multiplied", phrase.count
                token.role, phrase.count = "count", phrase.count * number
        elif leads and unit and phrase.link == "and" and token.text[0].isdecimal() and said[0].isupper():
            token.role = "model"
        elif number <= LIKELY_COUNT or (leads and (number < 100 or not said)):
            token.role, phrase.count = "count", number
            if said and not (leads and number <= LIKELY_COUNT):
                phrase.guess = f"{number} is taken as its count", 1


def says_many(text: str) -> bool:
    return text.lower().endswith(("s", "en", "ge"))
