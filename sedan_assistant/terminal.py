"""Writing to a terminal, a pipe or a file, any of which may be closed or full."""

import io
import os
import sys
from contextlib import suppress
from typing import TextIO

from sedan_assistant.refusal import Refusal


def remark(*texts: str) -> None:
    try:
        for text in filter(None, texts) if sys.stderr else ():
            print(text, file=sys.stderr, flush=True)
    except OSError:
        _give_up_on(sys.stderr)


def output(text: str) -> None:
    if not sys.stdout:
        raise Refusal("The output cannot be written: it is closed.")
    try:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        _give_up_on(sys.stdout)
        if isinstance(error, BrokenPipeError):
            raise
        raise Refusal(f"The output cannot be written: {error.strerror or error}.") from None


def _give_up_on(stream: TextIO) -> None:
    """Discards a broken stream's output, so that Python does not fail again on exit."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
