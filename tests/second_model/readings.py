"""Invariant 3: the tiles, the report, the JSON and the next battle are each read as a user would, and held to the model."""

import json
import re
from collections import Counter

from sedan_assistant.importing.scenarios.next_battle import next_battle
from sedan_assistant.reports.armies import stands_left
from sedan_assistant.reports.battle_report import report
from sedan_assistant.reports.forum import forum_text
from sedan_assistant.reports.log import as_json
from sedan_assistant.rules.pieces import Side
from tests.second_model.model import DESTROYED, IMMOBILISED, LAPSING, OFF_TABLE, ON_TABLE, RAN_AWAY, SITUATIONS
from tests.second_model.notebook import BOMBARDMENT, BREAK_POINT, FRENCH, GERMAN, tags_of

SIDES = (GERMAN, FRENCH)


def json_of(session):
    return json.loads(as_json(session.journal, [each.attempt for each in session.questions if each.begun]))


def report_of(session):
    """The report's text, without its remarks on the dice."""
    return re.sub(r"The \w+ dice ran .*\n\n", "", forum_text(report("Battle", session.journal, None)))


def tiles_of(console):
    armies = console.view().armies
    return {tile.tag: tile for army in armies for tile in army.tiles}, {
        army.side: army.summary.label for army in armies
    }


def survivors_of(session):
    scenario = next_battle(session.tables, session.journal, "Battle").scenario
    return {each.tag: each.immobilised for each in scenario.german.stands + scenario.french.stands}


def _words(text):
    return set(filter(None, text.lower().split(", ")))


def check_tiles(console, page):
    tiles, headings = tiles_of(console)
    scare = page.scare.values if page.scare and page.scare.turn == page.turn else {}
    for tag, stand in page.stands.items():
        words = {stand.status, stand.harm, "panicked" if scare.get(tag) == "panics" else None} - {None, ON_TABLE}
        expected = (
            ({stand.harm}, set()) if stand.lost else (words | stand.markers - SITUATIONS, stand.markers & SITUATIONS)
        )
        assert (_words(tiles[tag].state), _words(tiles[tag].situations)) == expected, f"the tile of {tag}"
    for side in SIDES:
        lost = len(page.losses(side))
        assert headings[side] == (f"{lost} lost" if lost else f"{len(tags_of(side))} stands")


def check_json(told, page):
    assert told["turn"] == page.turn
    assert [each["tag"] for each in told["stands"]] == list(page.stands)
    for each, stand in zip(told["stands"], page.stands.values(), strict=True):
        # The design does not say when the markers of a lost stand lapse, and no screen shows them.
        unseen = LAPSING if stand.lost else set()
        listed = sorted(marker for marker in each["markers"] if marker not in unseen)
        assert (each["status"], listed) == (stand.status, sorted(stand.markers - unseen)), f"stand {each['tag']}"


def check_next_battle(session, page):
    assert survivors_of(session) == {tag: s.harm == IMMOBILISED for tag, s in page.stands.items() if not s.lost}


def check_report(session, page):
    head, story, armies = re.split("THE STORY|THE ARMIES", report_of(session))
    _check_summary(head, page)
    _check_story(story, page)
    _check_armies(armies, page)
    for side in SIDES:
        gone = [min(event.turn, page.turn) for event in page.losses(side)]
        left = [len(tags_of(side)) - sum(each <= turn for each in gone) for turn in range(page.turn + 1)]
        assert stands_left(session.state, Side(side)) == left


def _tags(text):
    return [int(tag) for tag in re.findall(r"\((\d+)\)", text)]


def _check_summary(text, page):
    counts = [(str(len(page.losses(side)) or "none"), str(len(tags_of(side)))) for side in SIDES]
    assert re.findall(r"lost (\w+) of (\d+)", text) == counts
    fatal = (stand.harms[-1][1] for stand in page.stands.values() if stand.harm == DESTROYED)
    kills = Counter(event.firer for event in fatal if event.firer in page.stands)
    most = max(kills.values(), default=0)
    assert sorted(_tags(text)) == sorted(tag for tag, count in kills.items() if count == most > 1), "who did most harm"


def _harms_in(sentence):
    """Yields the tag, the harm and the cause of each harm that a sentence of the story tells of."""
    if found := re.search(r"\((\d+)\) (?:was )?(ran away|(?<=was )destroyed|(?<=was )immobilised)", sentence):
        yield int(found[1]), found[2], "scare" if "Scare" in sentence else "harm by hand"
        return
    sentence = re.sub("knocked out|accounted for|put paid to", DESTROYED, sentence)
    who, *parts = re.split(f"({DESTROYED}|{IMMOBILISED})", sentence)
    for harm, whom in zip(parts[::2], parts[1::2], strict=True):
        cause = "sabotage" if "Sabotage" in who else BOMBARDMENT if BOMBARDMENT in who.lower() else _tags(who)[0]
        yield from ((tag, harm, cause) for tag in _tags(whom))


def _check_story(text, page):
    turns = re.findall(r"\nTurns? (\d+).*\n\n(.*)", text)
    sentences = [(int(turn), each) for turn, paragraph in turns for each in paragraph.split(". ")]
    told = Counter((turn, *harm) for turn, sentence in sentences for harm in _harms_in(sentence))
    harms = ((tag, harm, event) for tag, stand in page.stands.items() for harm, event in stand.harms)
    assert told == Counter((event.turn, tag, harm, event.firer or event.kind) for tag, harm, event in harms)
    broke = [turn for turn, sentence in sentences if "break point" in sentence]
    assert broke == [event.turn for event in page.losses(FRENCH)[BREAK_POINT - 1 : BREAK_POINT]], "the break point"


def _check_armies(text, page):
    tallies = re.findall(r"(\d+) of (\d+) stands lost(?:, (\d+) immobilised)?", text)
    for side, tally in zip(SIDES, tallies, strict=True):
        stopped = sum(page.stands[tag].harm == IMMOBILISED for tag in tags_of(side))
        assert tally == (str(len(page.losses(side))), str(len(tags_of(side))), str(stopped or ""))
    notes = {int(tag): note for tag, note in re.findall(r"\((\d+)\): (.*)", text)}
    for tag, stand in page.stands.items():
        note = notes.get(tag, "")
        fate = [(stand.harm, str(stand.harms[-1][1].turn))] if stand.harm else []
        assert re.findall(rf"({DESTROYED}|{IMMOBILISED}|{RAN_AWAY}), turn (\d+)", note) == fate, f"{tag} in the armies"
        assert (OFF_TABLE in note) == (stand.status == OFF_TABLE)
        if stand.status == ON_TABLE:
            assert _words(note) <= stand.markers and len(_words(note)) == min(3, len(stand.markers))
