"""Every number and unit word of a list's line is either used, or shown as not used."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest

from sedan_assistant.importing.armies.lists import lines_of, read_army
from sedan_assistant.refusal import Refusal
from tests.armies import PRINTED

_A_COST = "(?:[0-9]{3}|[4-9][0-9]) is (?:taken as a cost|not used)"
SAMPLES = Path(__file__).parent / "samples"
WORDINGS = re.findall(r"(?s)(.+?)\n=> (.+?)( \?)?\n", (SAMPLES / "wordings.txt").read_text("utf-8").split("-----\n")[1])


def tally(entries):
    found = Counter()
    for line in lines_of(entries):
        found[line.type or line.kind] += line.count
    return found


def doubts_a_count(entries):
    """A large number that is left as a cost is no such doubt."""
    return any(re.search(r"(?<![0-9])[0-9]{1,2}(?![0-9])|counts", re.sub(_A_COST, "", e.doubt)) for e in entries)


@pytest.mark.parametrize(("text", "stands", "in_doubt"), WORDINGS, ids=[text[:40] for text, _, _ in WORDINGS])
def test_a_wording_is_read_right(text, stands, in_doubt):
    entries = read_army(PRINTED, text)
    assert tally(entries) == {each.split(" ", 1)[1]: int(each.split()[0]) for each in stands.split(", ")}
    assert doubts_a_count(entries) == bool(in_doubt)


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("count-after-label.txt", {"foot": 7, "afv": 5}),
        ("count-in-brackets.txt", {"afv": 5, "gun": 2, "foot": 4}),
        ("each-of.txt", {"foot": 12, "afv": 6, "gun": 4}),
        ("unit-dropped-as-heading.txt", {"foot": 6, "afv": 2}),
        ("builder-rows.txt", {"foot": 4, "afv": 1}),
        ("transport-and-crew.txt", {"gun": 3, "afv": 1, "foot": 3}),
        ("weapons-column.csv", {"foot": 6, "afv": 9}),
        ("battlescribe.txt", {"foot": 3, "afv": 1}),
        ("british-belgian.txt", {"afv": 9, "gun": 2, "foot": 5}),
        ("size-taken-as-count.txt", {"foot": 5, "vehicle": 1}),
        ("own-gun-after-comma.txt", {"afv": 5, "foot": 4}),
        ("symbol-bullets.txt", {"afv": 3, "foot": 4, "gun": 2}),
        ("long-name.txt", {"foot": 1, "afv": 2}),
    ],
)
def test_a_sample_is_read_right(name, kinds):
    entries = read_army(PRINTED, (SAMPLES / name).read_text("utf-8"))
    assert Counter(line.kind for line in lines_of(entries) for _ in range(line.count)) == kinds
    assert not doubts_a_count(entries)


@pytest.mark.parametrize(
    ("text", "remarked"),
    [
        ("Schützen: 4 x rifle squad", False),
        ("Dragons portés: 3 x rifle squad, 1 x HMG", False),
        ("Lieutenant: 2 x rifle squad", True),
        ("Schützen: 2 x Pz II", True),
        ("Matilda: 2 x R-35", True),
    ],
)
def test_a_label_draws_a_remark_only_if_it_may_be_a_stand(text, remarked):
    assert any(entry.remark for entry in read_army(PRINTED, text)) == remarked


TYPES = ["R-35", "H-39", "FCM-36", "Somua S-35", "PzKpfw II", "AMD Panhard"]
UNITS = [*TYPES, "infantry", "rifle squads", "tank platoons", "lorries", "25mm AT guns", "Zebras", "Support"]
COUNTS = ["{u}", "# x {u}", "#x {u}", "# {u}", "{u} x#", "{u} (#)", "{u}: #", "{u} #", "{u} (# tanks)", "{u} [x#]", "#"]
LINKS = [", ", " and ", " + ", " - ", ": ", " = ", " of ", ", each of ", " with ", "; ", " ", " (", " [", " / "]


def random_line(pick):
    """Its small numbers are marked with “#”. None of them is a cost, a calibre or a count of men."""
    units = pick.sample(UNITS, pick.randint(1, 3))
    line = pick.choice(COUNTS[:-1]).format(u=units[0])
    for unit in units[1:]:
        link = pick.choice(LINKS)
        line += (
            link
            + pick.choice(COUNTS[:-1] if "[" in link else COUNTS).format(u=unit)
            + {" (": ")", " [": "]"}.get(link, "")
        )
    return line + pick.choice(["", "", " each", " (Raw)", " - 120 pts"])


def filled(line, numbers):
    return line.replace("#", "{}").format(*numbers)


def shown_as_not_used(entries):
    return " ".join(entry.text if entry.left_out else entry.doubt for entry in entries)


def test_no_number_or_type_is_dropped_in_silence():
    """A number is used if the stands change when it does. Standing in a name does not count."""
    used = shown = 0
    for seed in range(1500):
        pick = random.Random(seed)
        line = random_line(pick)
        # No two of these add up to a third, which would be a breakdown and rightly draw no remark.
        numbers = pick.sample([3, 5, 7, 9, 11, 13], line.count("#"))
        try:
            entries = read_army(PRINTED, text := filled(line, numbers))
            changed = [read_army(PRINTED, filled(line, [n + (n == m) for n in numbers])) for m in numbers]
        except Refusal:
            continue
        said = shown_as_not_used(entries)
        for number, other in zip(numbers, changed, strict=True):
            is_used, is_shown = tally(other) != tally(entries), bool(re.search(rf"(?<![0-9]){number}(?![0-9])", said))
            assert is_used or is_shown, (text, number)
            used, shown = used + is_used, shown + (not is_used)
        for name in (name for name in TYPES if name in text):
            assert name in tally(entries) or name in said, (text, name)
    assert used > 1500 and shown > 100
