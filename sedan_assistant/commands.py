"""The commands that need no display. Qt is imported only to draw a PDF."""

from argparse import Namespace
from functools import partial
from pathlib import Path

from sedan_assistant import system_check
from sedan_assistant.importing.armies.files import as_csv, list_text
from sedan_assistant.importing.armies.lists import lines_of, read_army, two_armies
from sedan_assistant.importing.scenarios.files import checked, read_scenario, scenario_bytes
from sedan_assistant.importing.scenarios.forces import read_forces, tables_for, with_stands
from sedan_assistant.importing.scenarios.next_battle import next_battle
from sedan_assistant.importing.tables.files import check_file, export, import_file
from sedan_assistant.refusal import Refusal
from sedan_assistant.reports import battle_report, log, pages
from sedan_assistant.reports.forum import forum_text
from sedan_assistant.reports.scenario_text import ALL_TABLES, as_understood, set_up_checks, survivors_listed
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.scenario.set_up import start_scenario
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.files import last_changed
from sedan_assistant.storage.game import Game
from sedan_assistant.storage.game_format import BadGame
from sedan_assistant.storage.shipped import dyle_book, rulebook
from sedan_assistant.storage.user_files import format_for, write_user_file
from sedan_assistant.terminal import output, remark
from sedan_assistant.views.table_changes import changes, club_contents


def _folder(options: Namespace, with_tables: bool = True) -> DataFolder:
    """Opens the data folder, and first prints whatever is wrong with it or with its tables."""
    folder = DataFolder(getattr(options, "data_dir", None))
    if with_tables:
        folder.tables_file.read()
    _pass_on_messages(folder)
    return folder


def _pass_on_messages(folder: DataFolder) -> None:
    remark(*folder.messages)
    folder.messages.clear()


def _write(options: Namespace, data: bytes, source: Path | None) -> None:
    remark(write_user_file(_folder(options, with_tables=False), options.output, data, source).strip())


def _need_drawing() -> None:
    if problem := system_check.library_problem(system_check.DRAWING):
        raise Refusal(problem)


def report(options: Namespace) -> None:
    if options.output:
        options.format = format_for(
            options.output, *([options.format] if options.format else ("text", "json", "html", "pdf"))
        )
    if options.format == "pdf" and options.output is None:
        raise Refusal("A PDF needs a file to go to. Add -o FILE.")
    game, name = Game.read(options.game), options.game.stem
    journal = game.journal
    try:
        blocks = []
        if options.format in ("html", "pdf", "forum"):
            blocks = battle_report.report(
                name, journal, dyle_book(), last_changed(options.game), options.log, options.secrets, game.album
            )
        whole = partial(log.as_json, begun=game.waiting) if options.format == "json" else log.as_text
        text = forum_text(blocks) if options.format == "forum" else pages.web_page(blocks) if blocks else whole(journal)
    except (LookupError, ValueError, TypeError, ArithmeticError) as error:
        raise BadGame(options.game, "damaged", "its journal makes no sense") from error
    if options.format == "pdf":
        _need_drawing()
        from sedan_assistant.printing.pdf import report_pdf

        _write(options, report_pdf(blocks, options.paper), options.game)
    elif options.output:
        _write(options, text.encode(), options.game)
    else:
        output(text)


def kit(options: Namespace) -> None:
    _need_drawing()
    from sedan_assistant.printing.kit import kit_pdf

    format_for(options.output, "pdf")
    tables, battle = _folder(options).tables, None
    if options.scenario:
        scenario = read_scenario(tables, options.scenario)
        tables, battle = tables_for(tables, scenario), State()
        forces = read_forces(tables, scenario)
        remark(*forces.remarks)
        # The scenario is set up as in a real battle, so that the tags are the same. They do not depend on the seed.
        for outcome in start_scenario(tables, 0, scenario, forces.contingents, {}):
            battle = outcome.apply(battle)
    decks = {name: deck.contents() for name, deck in battle.decks.items()} if battle else None
    _write(options, kit_pdf(tables, options.paper, options.backs, decks, battle, options.only), options.scenario)


def check_forces(options: Namespace) -> None:
    entries = read_army(_folder(options).tables, list_text(options.file))
    remark(*(entry.remark for entry in entries), two_armies(entries))
    if not lines_of(entries):
        raise Refusal(f"{options.file} lists no stands.")
    output(as_csv(entries))


def check_scenario(options: Namespace) -> None:
    tables = _folder(options).tables
    scenario = read_scenario(tables, options.file)
    played = tables_for(tables, scenario)
    forces = read_forces(played, scenario)
    remark(*forces.remarks, *set_up_checks(tables.book, [*forces.contingents, *survivors_listed(scenario)]))
    remark(*(f"In this battle only: {line}" for line in changes(tables, played, only_lost=True)))
    output(as_understood(tables.book, scenario, forces.contingents))


def next_scenario(options: Namespace) -> None:
    format_for(options.output, "toml")
    game, own = Game.read(options.game), _folder(options).tables
    if not isinstance(game.state, State):
        raise Refusal(f"{options.game.name} is a Dyle Plan game. Only a battle has a next one.")
    played = Tables(own.book, game.tables.now) if game.tables else own
    found = next_battle(played, game.journal, options.game.stem, game.tables)
    _write(options, scenario_bytes(with_stands(own, checked(own, found.scenario))), options.game)
    remark(*(f"Left out, since it never arrived: {stand.side.label} {stand.label}." for stand in found.awaited))
    remark(ALL_TABLES if found.carries_all else "")


def check_table(options: Namespace) -> None:
    # The file is checked against the built-in tables, so that the output depends on the file alone.
    result = check_file(Tables(rulebook()), options.file, options.table)
    remark(f"A club's file. {club_contents(result.club)}" if result.club else "", *result.remarks)
    output(result.text)


def import_table(options: Namespace) -> None:
    folder = _folder(options)
    before = folder.tables
    result = import_file(before, options.file)
    changed = result.tables.user != before.user
    folder.save_tables(result.tables, "an import")
    _pass_on_messages(folder)
    remark(*result.remarks, *changes(before, result.tables))
    remark(f"Imported {options.file}." if changed else "Your tables hold all of that already.")


def export_tables(options: Namespace) -> None:
    folder = _folder(options)
    remark(export(folder, folder.tables, options.file, options.table))


def serve(options: Namespace) -> None:
    from sedan_assistant.phones import serve as phones
    from sedan_assistant.views.seats import Players

    session = phones.open_battle(_folder(options), options.game, options.scenario, options.seed)
    try:
        phones.serve(session, Players(options.players), options.host, options.port)
    finally:
        session.close()
    phones.check_saved(session)
