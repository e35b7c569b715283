"""Arguments and start-up. Qt is imported only once it is known that a window can open."""

import argparse
import gc
import os
import stat
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from sedan_assistant import __version__, system_check
from sedan_assistant.refusal import Refusal
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.file_kinds import is_scenario
from sedan_assistant.terminal import output, remark

_NAME = "sedan-assistant"
_COMMANDS = """commands that need no display (each has its own --help):
  report GAME            print a game's log, or write its report as HTML or PDF
  tables check FILE      print a table as it is understood
  tables import FILE     take a table, or a club's file, into your tables
  tables export FILE     write your tables out
  forces check FILE      print an army list as it is understood
  scenario check FILE    print a scenario as it is understood
  scenario next GAME     write the scenario that follows a game
  kit -o FILE.pdf        write the print kit
  serve GAME             serve a battle to phones, with no window"""


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        try:
            options = _parse(list(sys.argv[1:] if arguments is None else arguments))
        except SystemExit:
            # The output of --help and --version is still in the buffer.
            if sys.stdout:
                output("")
            raise
        if options.run == "window":
            return _window(options)
        # Imported late, since opening a window needs none of the commands' file readers.
        from sedan_assistant import commands

        getattr(commands, options.run)(options)
        return 0
    except Refusal as refusal:
        remark(str(refusal))
        return 1
    except BrokenPipeError:
        # The reader has seen enough, as with `| head`.
        return 1
    except KeyboardInterrupt:
        return 130


class _WindowParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        _show_if_unheard(f"{_NAME}: {message}")
        super().error(message)


def _parse(arguments: list[str]) -> argparse.Namespace:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument(
        "--data-dir",
        type=Path,
        metavar="DIR",
        default=argparse.SUPPRESS,
        help="the folder for games, tables and settings",
    )
    start = 2 if arguments[:1] == ["--data-dir"] else int(bool(arguments) and arguments[0].startswith("--data-dir="))
    if arguments[start : start + 1] in (["report"], ["tables"], ["forces"], ["scenario"], ["kit"], ["serve"]):
        return _command_parser(common).parse_args(arguments)
    parser = _WindowParser(
        _NAME,
        parents=[common],
        description="A referee's aid for From Sedan to Dunkerque and the Dyle Plan.",
        epilog=_COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "game",
        nargs="?",
        type=Path,
        metavar="GAME",
        help="the game to open or create, or a scenario to start (default: the last one)",
    )
    parser.add_argument("--seed", type=int, metavar="N", help="the seed of a new game's dice and cards")
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--dyle", action="store_true", help="make the new game a Dyle Plan game")
    kind.add_argument("--scenario", type=Path, metavar="FILE", help="start the new battle from this scenario")
    parser.add_argument("--version", action="version", version=f"{_NAME} {__version__}")
    parser.set_defaults(run="window")
    return parser.parse_intermixed_args(arguments)


def _command_parser(common: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(_NAME, parents=[common])

    def add(choices: Any, name: str, run: str, about: str) -> argparse.ArgumentParser:
        command: argparse.ArgumentParser = choices.add_parser(name, parents=[common], help=about, description=about)
        command.set_defaults(run=run)
        return command

    commands = parser.add_subparsers(required=True)
    report = add(commands, "report", "report", "Report a game without changing it.")
    report.add_argument("game", type=Path, metavar="GAME")
    report.add_argument(
        "--format",
        choices=("text", "json", "html", "pdf", "forum"),
        help="default: as the ending of -o says, or else text",
    )
    report.add_argument("-o", "--output", type=Path, metavar="FILE", help="where to write it (needed for pdf)")
    report.add_argument("--log", action="store_true", help="add the whole log to html or pdf, as an appendix")
    report.add_argument("--secrets", action="store_true", help="html, pdf and forum: include the secrets")
    kit = add(commands, "kit", "kit", "Write the print kit.")
    kit.add_argument("-o", "--output", type=Path, metavar="FILE.pdf", required=True)
    kit.add_argument(
        "--backs", action="store_true", help="add card backs, for printing on both sides and flipping on the long edge"
    )
    kit.add_argument("--scenario", type=Path, metavar="FILE", help="add its briefings, tag labels and markers")
    parts = ("briefings", "chart", "labels", "cards", "reference")
    kit.add_argument("--only", choices=parts, default="", help="write this part alone")
    serve = add(commands, "serve", "serve", "Serve a battle to phones, with no window.")
    serve.add_argument("game", type=Path, metavar="GAME", help="the game to open or create")
    serve.add_argument("--scenario", type=Path, metavar="FILE", help="start a new battle from this scenario")
    serve.add_argument("--seed", type=int, metavar="N", help="the seed of a new game's dice and cards")
    serve.add_argument("--host", default="", metavar="ADDRESS", help="default: the likeliest of this laptop's")
    serve.add_argument("--port", type=int, metavar="N", help="default: the game's last, or 1940, or any that is free")
    serve.add_argument(
        "--players", choices=("look", "play", "all"), default="look", help="what the sides may do (default: look)"
    )
    for command in (report, kit):
        command.add_argument("--paper", choices=("a4", "letter"), default="a4", type=str.lower)
    forces, scenario, tables = (
        commands.add_parser(name, parents=[common]).add_subparsers(required=True)
        for name in ("forces", "scenario", "tables")
    )
    check_forces = add(forces, "check", "check_forces", "print an army list as it is understood")
    check_scenario = add(scenario, "check", "check_scenario", "print a scenario as it is understood")
    following = add(scenario, "next", "next_scenario", "write the scenario that follows a game, with its survivors")
    following.add_argument("game", type=Path, metavar="GAME")
    following.add_argument("-o", "--output", type=Path, metavar="FILE.toml", required=True)
    check_table = add(tables, "check", "check_table", "print a table as it is understood")
    check_table.add_argument("--table", choices=("afv", "guns"), help="which to print (default: afv, if it has one)")
    take = add(tables, "import", "import_table", "take a table, or a club's file, into your tables")
    about = "write one table (.csv, .tsv) or all tables, values and cards (.json)"
    export = add(tables, "export", "export_tables", about)
    export.add_argument("--table", choices=("afv", "guns"), default="afv", help="which table a .csv or .tsv holds")
    for command in (check_forces, check_scenario, check_table, take, export):
        command.add_argument("file", type=Path, metavar="FILE")
    return parser


def _has_console() -> bool:
    """Whether anyone can read stderr. A desktop gives a bundle none on Windows, and elsewhere a log or nothing."""
    if not getattr(sys, "frozen", False):
        return True
    if not sys.stderr:
        return False
    return os.name == "nt" or sys.stderr.isatty() or stat.S_ISFIFO(os.fstat(sys.stderr.fileno()).st_mode)


def _show_if_unheard(message: str) -> None:
    if not _has_console() and not system_check.window_problem():
        from sedan_assistant.ui.dialogs.refused_launch import show_refusal

        show_refusal(message)


def _window(options: argparse.Namespace) -> int:
    # Start-up makes many objects and no garbage. `launch` turns the collector back on.
    gc.disable()
    try:
        return _launch(options)
    except Refusal as refusal:
        gc.enable()
        _show_if_unheard(str(refusal))
        raise


def _launch(options: argparse.Namespace) -> int:
    # The desktop's "Open with" passes a scenario's path with no option before it.
    if options.game and is_scenario(options.game):
        if options.scenario or options.dyle:
            raise Refusal(f"{options.game.name} is a scenario, so it cannot go with --scenario or --dyle.")
        options.game, options.scenario = None, options.game
    folder, scenario = DataFolder(getattr(options, "data_dir", None)), None
    if options.scenario and not (options.game and os.path.lexists(options.game)):
        from sedan_assistant.importing.scenarios.files import read_scenario

        scenario = read_scenario(folder.tables, options.scenario)
    # PySide reads the source of every module that is imported after it, so the model is imported first.
    import sedan_assistant.session.console  # noqa: F401

    if problem := system_check.window_problem():
        raise Refusal(problem)
    from sedan_assistant.ui.app import launch

    return launch(folder, options.game, options.seed, "dyle" if options.dyle else "", scenario)
