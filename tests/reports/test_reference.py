from itertools import pairwise

from attrs import evolve

from sedan_assistant.reports.pages import Grid, Paragraph
from sedan_assistant.reports.reference import TAGS, battle_topics, dyle_topics, page_of
from sedan_assistant.storage import shipped

TEXTS = shipped.toml("reference.toml")


def paragraphs(topics, query=""):
    return [block for block in page_of(topics, query) if isinstance(block, Paragraph)]


def test_every_point_says_where_it_comes_from(tables):
    tags = {point.tag for point in paragraphs(battle_topics(TEXTS, tables) + dyle_topics(TEXTS, shipped.dyle_book()))}
    assert tags == {*TAGS.values(), "Option"}


def test_the_reference_follows_the_rule_data(tables):
    changed = evolve(tables, book=evolve(tables.book, scare=evolve(tables.book.scare, radius_cm=77)))
    assert len(paragraphs(battle_topics(TEXTS, changed), "77 cm")) == 2
    assert not paragraphs(battle_topics(TEXTS, changed), "scare 15")


def test_every_option_of_the_rules_is_described(tables):
    described = {point.text.split(":")[0] for point in paragraphs(battle_topics(TEXTS, tables), "default")}
    assert {option.label for option in tables.book.options.values()} - described == {"Dice", "Cards"}


def test_an_inference_and_the_master_rules_are_not_passed_off_as_the_supplement(tables):
    topics = battle_topics(TEXTS, tables)
    assert [point.tag for point in paragraphs(topics, "that leaves bunker")] == ["Inferred"]
    assert [point.tag for point in paragraphs(topics, "platoon")] == ["Master rules"]
    assert "That leaves" not in " ".join(text for topic in topics for text in topic.printed)


def test_printed_rules_and_tables_are_labelled_as_printed(tables):
    topics = battle_topics(TEXTS, tables)
    for words in ("once a game", "no vehicle may"):
        assert [point.tag for point in paragraphs(topics) if words in point.text.lower()] == ["Printed"]
    page = page_of(topics)
    assert [before.tag for before, block in pairwise(page) if isinstance(block, Grid)] == ["Printed"] * 3
    assert "§" not in str(page)


def test_help_names_the_phase_that_it_means():
    assert "this phase" not in str(dyle_topics(TEXTS, shipped.dyle_book()))
