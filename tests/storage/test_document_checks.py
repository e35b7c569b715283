"""Each field of the JSON files is checked, and a refusal says where the fault is."""

import json
import os
import shutil
from pathlib import Path

import pytest

from sedan_assistant import cli
from sedan_assistant.refusal import Refusal
from sedan_assistant.storage import documents
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.shipped import rulebook
from tests.storage.notes import V1

SAMPLES = Path(__file__).with_name("samples")
FAULTY_FIELDS = {"club-bad-duration.json": "lasts", "club-lone-surrogate.json": "short"}


def places(data, place=()):
    """The way to each value in plain data."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield (*place, key)
        yield from places(value, (*place, key))


@pytest.mark.parametrize(("sample", "field"), FAULTY_FIELDS.items())
def test_a_clubs_faulty_card_is_refused_by_name_and_field(tmp_path, capsys, sample, field):
    assert cli.main(["--data-dir", str(tmp_path), "tables", "import", str(SAMPLES / sample)]) == 1
    assert f"event > Std > {field}: " in capsys.readouterr().err and not (tmp_path / "tables.json").exists()


@pytest.mark.parametrize(("sample", "field"), FAULTY_FIELDS.items())
def test_such_a_card_that_version_1_took_in_costs_only_its_faulty_field(tmp_path, sample, field):
    shutil.copy(SAMPLES / sample, tmp_path / "tables.json")
    folder = DataFolder(tmp_path)
    ((copies,),) = folder.tables.user.cards.values()
    assert copies.card.title == "Std" and getattr(copies.card, field) == getattr(rulebook().cards["standard"], field)
    assert len(folder.messages) == 1 and f"Std > {field}" in folder.messages[0]


@pytest.mark.parametrize("bad", [None, 1.5, "\ud800", "a\0b", [None], -1])
@pytest.mark.parametrize("document", [documents.SETTINGS, documents.TABLES, documents.FORCES], ids=lambda d: d.kind)
def test_a_bad_value_anywhere_is_refused_with_its_field(document, bad):
    good = document.to_bytes(document.parse((V1 / f"{document.kind}.json").read_bytes()).value)
    for *way, key in places(json.loads(good)):
        if key == "format" or (way == ["recent"] and isinstance(bad, str)) or (key, bad) == ("kind", None):
            continue
        part = data = json.loads(good)
        for step in way:
            part = part[step]
        part[key] = bad
        with pytest.raises(Refusal) as refusal:
            document.parse(json.dumps(data).encode())
        field = key if isinstance(key, str) else way[-1]
        assert field.encode() in str(refusal.value).encode()


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"sheets": {"ships": {}}}, "ships: There is no such table"),
        ({"sheets": {"afv": {"rows": {"R-35": {"Move": "1"}}}}}, "R-35 > Move: That column"),
        ({"values": {"luck": "d6"}}, "luck"),
        ({"cards": {"tarot": []}}, "tarot: It must be one of german"),
        ({"cards": {"event": [{"card": {"key": "air", "title": "Air"}, "count": 1}]}}, "Air > key"),
        ({"cards": {"event": [{"card": {"key": "own:x", "title": "Fog"}, "count": 1}]}}, "Fog > key"),
        ({"cards": {"event": [{"card": {"key": "lines", "title": "Cut"}}]}}, "Cut > count: It is missing"),
        ({"cards": {"event": [{"card": {"key": "lines", "title": "Cut", "lasts": "0"}, "count": 1}]}}, "Cut > lasts"),
        ({"cards": {"event": [{"card": {"key": "lines", "title": "Cut", "lasts": " "}, "count": 1}]}}, "Cut > lasts"),
        ({"colour": "red"}, "colour: There is no such field"),
    ],
)
def test_a_clubs_file_that_makes_no_sense_is_refused(body, words):
    with pytest.raises(Refusal, match=words):
        documents.read_tables(json.dumps({"format": "sedan-assistant tables", "version": 1, **body}))


@pytest.mark.skipif(os.name == "nt", reason="Windows can give a file any such name")
def test_a_recent_game_that_no_file_can_be_is_dropped_and_the_rest_kept(tmp_path):
    recent = ["/\ud800.sedan", "/a\0.sedan", "", "/caf\udce9.sedan", "/good.sedan"]
    settings = {"format": "sedan-assistant settings", "version": 1, "zoom": 150, "recent": recent}
    (tmp_path / "settings.json").write_text(json.dumps(settings))
    DataFolder(tmp_path).remember_game(Path("/new.sedan"))
    saved = DataFolder(tmp_path).settings
    assert (saved.zoom, saved.recent) == (150, ["/new.sedan", *recent[3:]])
