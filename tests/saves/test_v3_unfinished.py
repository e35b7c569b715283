"""The file in v3-unfinished is a real unfinished scenario of format 3. It is never made again."""

from pathlib import Path

import pytest

from sedan_assistant.importing.scenarios.drafts import finished
from sedan_assistant.importing.scenarios.shelf import Shelf
from sedan_assistant.refusal import Refusal
from sedan_assistant.storage.data_folder import DataFolder


def test_it_opens_with_its_fault_and_keeps_its_stands_once_it_is_finished(tmp_path):
    folder = DataFolder(tmp_path)
    draft = Shelf(folder).read_draft(Path(__file__).with_name("v3-unfinished") / "scenario.json")
    with pytest.raises(Refusal, match="six or so"):
        finished(folder.tables, draft)
    french = finished(folder.tables, draft | {"turns": "6"}).french
    assert [stand.tag for stand in french.stands] == [52, 53, 54, 55, 57]
    assert [line.kind for each in french.read_as for line in each.stands] == ["gun", "afv"]
