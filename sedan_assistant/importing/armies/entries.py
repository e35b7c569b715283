"""The entries of one line. Each phrase is a count, a part of the stand before it, a heading, or another stand."""

import re
from itertools import dropwhile, takewhile

from attrs import Factory, define

from sedan_assistant.importing.armies.tokens import LIKELY_COUNT, LINKS, Phrase, is_only, pattern, phrases_in, says
from sedan_assistant.refusal import Refusal, one_line, shorten
from sedan_assistant.rules.forces.roster import MAX_STANDS
from sedan_assistant.rules.pieces import Kind
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.tables.stand_types import Identity, afvs_in, identify

MAX_NAME = 300
NAMED = re.compile(r' named "(?=.{1,1000}"$)')
# A squad has at least this many men, and seldom this many of anything else.
_SQUAD = 5
_MOST_PHRASES = 30


@define
class Piece:
    phrases: list[Phrase]
    identity: Identity
    # The count is None if the line gives none.
    count: int | None
    name: str = ""
    # True for a heading that only holds the stands after it.
    heading: bool = False
    # The stand's men, weapons and transport, which do not decide its kind.
    parts: list[Phrase] = Factory(list)
    doubts: list[str] = Factory(list)
    # The count by the less likely reading.
    other: int | None = None

    def text(self, *roles: str) -> str:
        return " ".join(filter(None, (phrase.text(*roles) for phrase in self.phrases)))

    @property
    def is_group(self) -> bool:
        return says(self.phrases[0].text(), "groups", "squads")

    def doubt(self, why: str, other: int | None = None) -> None:
        self.doubts.append(why)
        self.other = self.other or other

    def repeat(self, times: int, sure: bool) -> None:
        """Multiplies the count by `times`. Unless `sure`, “2 platoons (6 tanks)” may be read as six in all."""
        one = 1 if self.count is None else self.count
        in_all = not sure and one % times == 0 and one > max(times, 5)
        self.count, self.other = one if in_all else one * times, self.other and self.other * times
        if times > 1 and not sure:
            why = f"the total for all {times}" if in_all else f"the count for each of the {times}"
            self.doubt(f"{one} is taken as {why}", one * times if in_all else one)


def checked_count(count: int, entry: str) -> int:
    if not 1 <= count <= MAX_STANDS:
        raise Refusal(f"“{shorten(entry)}”: a count is 1 to {MAX_STANDS}.")
    return count


def pieces_in(tables: Tables, line: str, single: bool = False, numbered: bool = False) -> list[Piece]:
    """Splits a line into its entries. In a `single` name, such as a cell, only a count starts another entry."""
    line, *given = NAMED.split(line, maxsplit=1)
    phrases = phrases_in(tables, line, numbered)
    pieces = [Piece(phrases[:1], phrases[0].identity, phrases[0].count)]
    # The phrases that a heading holds, how many times it holds them, and whether it said “each”.
    held, times, sure = list[Phrase](), 1, True
    for place, phrase in enumerate(phrases[1:], 1):
        last = pieces[-1]
        if len(last.phrases) > _MOST_PHRASES:
            # Each rule looks back over the whole name.
            last.phrases.append(phrase)
            continue
        if not last.text() or (not last.heading and _is_count_of(last, phrase)):
            _take_count(last, phrase)
            continue
        if phrase.text() and not last.heading and (by := _opens(last, run := _run(phrases[place : place + 60]))):
            times = by * (times if last.phrases[0] in held and last.count is None else 1)
            held, sure = run, phrase.link == "of" or any(each.each for each in (*run, *last.phrases))
        if not _stands_alone(last, phrase, single):
            last.phrases.append(phrase)
            continue
        pieces.append(Piece([phrase], phrase.identity, phrase.count))
        if (by := times if phrase in held else (last.count or 1) if phrase.each else 1) > 1:
            pieces[-1].repeat(by, sure or phrase.each)
    for piece in pieces:
        _finish(tables, piece, line)
    if given:
        pieces[-1].name = given[0][:-1].strip() or pieces[-1].name
    return [piece for piece in pieces if piece.text()]


def _run(phrases: list[Phrase]) -> list[Phrase]:
    """Returns the first phrase and those listed with it. A bare “of” reaches no further than a comma."""
    first, *rest = phrases
    ends = (";", ",") if first.link in ("of", "with") and not first.each else (";",)
    reach = takewhile(lambda each: each.bracket >= first.bracket and each.text("and") not in ends, rest)
    return [first, *(each for each in reach if each.link == "and" and each.bracket == first.bracket)]


def _is_count_of(last: Piece, phrase: Phrase) -> bool:
    """Whether `phrase` only gives the count of `last`, as in “R-35: 3” and “Panhard troop (two cars)”."""
    if phrase.count is None or not phrase.text():
        return phrase.count is not None
    kinds = {last.identity.kind, phrase.identity.kind}
    alike = not phrase.identity.told or len(kinds) == 1 or kinds == {Kind.AFV, Kind.VEHICLE}
    close = phrase.link != "and" or phrase.each or (last.count is None and phrase.text("and") in (",", ""))
    return is_only(phrase.text(), "pieces") and alike and close and not is_part(last, phrase)


def _take_count(last: Piece, phrase: Phrase) -> None:
    tally = phrase
    if not last.text():
        tally, last.phrases[0], last.identity, last.count = last.phrases[0], phrase, phrase.identity, phrase.count
    number, had, sure = tally.count, last.count, tally.each or tally.link == "of"
    if number is not None and number > LIKELY_COUNT and not tally.text("times", "word"):
        if had is None:
            last.doubt(f"{number} is taken as a cost, not a count", number)
    elif number is not None and (had is None or sure or (last.is_group and tally.text())):
        last.count, before = number, last.phrases[-1]
        if before in last.parts and before.link == "and" and not before.bracket:
            last.doubt(f"{number} is taken as its count", 1)
        last.repeat(1 if had is None else checked_count(had, last.text()), sure)
    elif number not in (None, had):
        last.doubt(f"The number {number} is not used", number)
    for token in tally.tokens:
        token.role = token.role if token.role in ("cost", "kind", "number", "open", "close") else "used"
    last.phrases.append(tally)


def is_part(last: Piece, phrase: Phrase, below: bool = False) -> bool:
    """Whether `phrase` gives the men, weapons or skill of `last`. One with its own count after a comma seldom does."""
    said, kind, count = phrase.text("word"), last.identity.kind, phrase.count
    apart = count is not None and phrase.link == "and" and not (below or phrase.bracket or _is_described(last))
    unit = says(said, "groups", "squads")
    if is_only(said, "men", "crew") or (
        count is None and not unit and (phrase.text("men", "date") or says(said, "men"))
    ):
        return True
    if count is None and is_only(said, "skills", *(["tows"] if kind == Kind.GUN else [])):
        return True
    if kind == Kind.VEHICLE and count is None and not unit and is_only(said, "arms"):
        return True
    if kind in (Kind.AFV, Kind.BUNKER) and not (last.is_group and count):
        armed = is_only(said, "arms", "skills") or (not said and bool(phrase.text("size")))
        return armed and (not apart or (bool(last.parts) and not phrase.text("times")))
    served = (kind == Kind.GUN or says(last.text(), "teams")) and (below or phrase.link != "and" or bool(last.parts))
    if unit or (apart and last.count) or not (says(last.text(), "squads", "leaders") or served):
        return False
    ranks = ["ranks"] if (below and count != 1) or (count is None and phrase.link != "and") else []
    many = (count or 0) >= _SQUAD and not apart and (phrase.identity.kind == Kind.FOOT or says(said, "models"))
    return (many and kind == Kind.FOOT) or is_only(said, "members", "crew", "skills", *ranks)


def _is_described(piece: Piece) -> bool:
    """Whether a label introduces the piece's parts or cost, as in “Rifle squad: NCO, 9 riflemen”."""
    return bool(piece.parts or piece.text("cost")) and any(phrase.text("label") for phrase in piece.phrases[1:])


def _opens(head: Piece, run: list[Phrase]) -> int:
    """Makes `head` a heading if it only holds the stands of `run`, and returns how many times it holds them."""
    first, name, groups = run[0], head.phrases[0].text(), head.count or 1
    units = [each for each in run if each.count is not None and each.text() and not is_part(head, each)]
    if is_part(head, first) and not (units and is_only(first.text(), "skills")):
        return 0
    own, each = (units or run)[0].identity, first.link == "of" or any(unit.each for unit in run)
    label = ":" in first.text("label") and not (first.bracket or head.identity.type or head.text("cost"))
    fits = head.identity.kind == own.kind or not head.identity.told
    adds_up = groups > 1 and not each and sum(unit.count or 0 for unit in units) == groups
    if not units:
        head.heading = label and head.count is None and (bool(own.kind) or is_only(name, "categories"))
    elif first.link in ("with", "and"):
        # A tank platoon with two tanks is two stands, but a rifle platoon with two mortars is three.
        made_of = fits and (own.kind != Kind.FOOT or (says(name, "groups") and says(units[0].text(), "squads")))
        near = first.link == "with" or first.each or (first in units and not head.count and first.text("and") == ",")
        head.heading = head.is_group and made_of and near and not says(name, "commands")
        head.heading &= head.identity.type in ("", own.type) and own.kind is not None
        head.doubts += ["It may be a stand too"] if head.heading and first.link == "and" and not each else []
    elif adds_up and not own.type and (fits or not own.told) and not (head.is_group and len(units) == 1):
        head.parts += run
    elif head.identity.kind != Kind.FOOT or not head.text("cost") or says(name, "groups") or own.told:
        named = (fits or is_only(name, "categories") or says(name, "formations")) and not says(name, "leaders")
        head.heading = head.is_group or label or (named and not head.identity.type)
    if head.heading and groups > 1 and not each and (not head.is_group or (adds_up and len(units) > 1)):
        head.doubts += [] if adds_up else ["Its count is not used"]
        return 1
    return groups if head.heading else 0


def _stands_alone(last: Piece, phrase: Phrase, single: bool) -> bool:
    """Whether `phrase` starts an entry of its own. Otherwise it joins the name before it."""
    said, own, mine = phrase.text(), phrase.identity, last.identity
    if not said or phrase in last.parts or (last.heading and is_only(said, "skills")):
        return False
    if last.heading:
        return True
    if is_part(last, phrase):
        last.parts += [] if is_only(said, "skills") else [phrase]
        return False
    whole = bool(last.text("cost")) or says(last.phrases[0].text(), "squads")
    within = phrase.bracket not in (0, last.phrases[0].bracket) or (_is_described(last) and whole)
    if not own.told and pattern(r"{clauses}\b").match(said):
        return False
    if phrase.count is not None:
        return not (within and (mine.kind == own.kind or not own.told or (phrase.bracket and last.parts)))
    if phrase.link != "and" or within or single:
        return False
    comma = phrase.text("and") in (",", ";", "")
    if comma and mine.type and not own.kind:
        last.doubt(f"“{shorten(said)}” is read as part of its name")
    return bool(own.kind) or (comma and not mine.type)


def _name(phrases: list[Phrase]) -> str:
    """Returns the phrases' text without the words that were used as the count, cost or kind."""
    dropped = [token for token in phrases[0].tokens if token.role in ("count", "times")]
    tokens = (token for phrase in phrases for token in phrase.tokens)
    name = "".join(" " if each in dropped or each.role in ("used", "cost", "kind") else each.text for each in tokens)
    name = re.sub(r"[(\[{][)\]}]", "", re.sub(r"(?<=[(\[])[ ,;]+|[ ,;]+(?=[)\]])", "", one_line(name)[: 2 * MAX_NAME]))
    for opening, closing in ("()", "[]", "{}"):
        extra = name.count(opening) - name.count(closing)
        name = name.rstrip(" ,;") + closing if extra > 0 else name.replace(closing, "", -extra)
    return re.sub(r" (?=,|: )", "", one_line(name)).rstrip(" ,;:=–—-.").lstrip(" ,;:–—-")


def _finish(tables: Tables, piece: Piece, line: str) -> None:
    first = piece.phrases[0]
    first.tokens = list(dropwhile(lambda token: token.role in (*LINKS, "each"), first.tokens))
    name = pattern(r"^{pieces}s? (?:of|de) (?=.)" if piece.count else "^").sub("", _name(piece.phrases))
    singular = re.sub("['’]?s$", "", name)
    piece.name = shorten(singular if tables.find(singular) and not tables.find(name) else name, MAX_NAME)
    if piece.count is not None:
        if not piece.text():
            raise Refusal(f"“{shorten(line)}” has a count but no name.")
        checked_count(piece.count, line)
    # The piece's own words decide its kind. The words for what accompanies it do not.
    head = piece.identity
    firm = head.told or head.kind == Kind.AFV
    own = [p for p in piece.phrases if not ((firm and p in piece.parts) or (head.told and _is_other(head, p.identity)))]
    piece.identity = identify(tables, _name(own) if len(own) < len(piece.phrases) else piece.name)
    if piece.identity.kind in (None, Kind.GUN) and says(first.text(), "observers"):
        piece.identity = Identity(kind=Kind.FOOT)
    if (marked := piece.text("kind").lower()) and not (piece.identity.type and piece.identity.kind == marked[1:-1]):
        piece.identity = Identity(kind=Kind(marked.split()[0][1:-1]))
    if len(name) > MAX_NAME or len(piece.phrases) > _MOST_PHRASES + 1:
        piece.doubt("It is very long")
    _account(tables, piece)


def _is_other(mine: Identity, own: Identity) -> bool:
    return own.told and own.kind != mine.kind


def _account(tables: Tables, piece: Piece) -> None:
    """Gives a doubt for each number and each unit that no rule has used."""
    first, mine = piece.phrases[0], piece.identity
    if first.guess:
        piece.doubt(*first.guess)
    if piece.count is None and first.text("men") == first.text():
        piece.doubt("It counts men, not stands")
    if piece.count is None and (cost := re.fullmatch(r"\[(1[0-2])\]", piece.text("cost"))):
        piece.doubt(f"{cost[1]} is taken as a cost, not a count", int(cost[1]))
    for spare in piece.text("number").split():
        piece.doubt(f"The number {spare[:20]} is not used", int(spare) if re.fullmatch("[0-9]{1,2}", spare) else None)
    marked = piece.text("kind")
    for phrase in (phrase for phrase in piece.phrases if phrase.text() and (phrase.count or not marked)):
        said, own, part = phrase.text(), phrase.identity, phrase in piece.parts
        carried = own.kind == Kind.FOOT or (mine.kind, own.kind) == (Kind.AFV, Kind.GUN)
        other = _is_other(mine, own) or (bool(own.type) and own.type != mine.type)
        if phrase is not first and phrase.text("count") and not part:
            piece.doubt(f"“{phrase.count} {shorten(said)}” adds no stands", (piece.count or 1) + (phrase.count or 0))
        elif phrase is not first and (says(said, "tows") if part else other and not carried):
            piece.doubt(f"“{shorten(said)}” is not taken as a stand")
        elif (
            part
            and phrase.count
            and mine.kind == Kind.FOOT
            and phrase.count >= _SQUAD
            and not says(said, "members", "men", "models")
        ):
            piece.doubt(f"“{phrase.count} {shorten(said)}” are taken as its men", phrase.count)
        else:
            piece.doubts += [f"“{name}” is not taken as a stand" for name in afvs_in(tables, said) if name != mine.type]
