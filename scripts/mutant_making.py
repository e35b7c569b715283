"""Makes mutants with mutmut's operators. mutmut's own walk would skip every property and cached function."""

import ast
import hashlib
import importlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from environment import ROOT

# By name, since only the mutant run installs them.
cst: Any = importlib.import_module("libcst")
OPERATORS: Any = importlib.import_module("mutmut.mutation.mutators").mutation_operators
# Keys are single words in small letters. Text for people has a capital, or a space beside a word.
_PROSE = re.compile(r"^.[A-Z][a-z]|[A-Za-z] | [A-Za-z]")


@dataclass(frozen=True)
class Mutant:
    module: str
    function: str
    line: int
    # The lines of the statement that changes. A test that runs none of them cannot tell.
    lines: range
    original: str
    source: str
    wording: bool

    @property
    def key(self) -> str:
        return hashlib.sha256(repr((self.module, self.function, self.original, self.source)).encode()).hexdigest()[:16]

    def install(self, function: FunctionType) -> None:
        """Swaps the function's code in place, so that all who have imported it run the mutant."""
        owner, _, name = self.function.rpartition(".")
        made: dict[str, Any] = {}
        heading = "from __future__ import annotations\n" + (f"class {owner}:\n" if owner else "")
        exec(heading + self.source, function.__globals__, made)
        mutant = vars(made[owner])[name] if owner else made[name]
        for part in ("__code__", "__defaults__", "__kwdefaults__"):
            setattr(function, part, getattr(mutant, part))


def _nodes(node: Any, wording: bool = False) -> Iterator[tuple[Any, bool]]:
    """Each node that mutmut would change, and whether it only words a message."""
    called = getattr(node.func, "value", "") if isinstance(node, cst.Call) else ""
    if isinstance(node, cst.Annotation | cst.Decorator) or called in ("len", "isinstance"):
        return
    wording = wording or called == "Refusal" or bool(isinstance(node, cst.SimpleString) and _PROSE.search(node.value))
    yield node, wording
    for child in node.children:
        yield from _nodes(child, wording)


def _functions(node: Any, owner: str = "") -> Iterator[tuple[str, Any]]:
    for child in node.body:
        if isinstance(child, cst.FunctionDef):
            yield owner + child.name.value, child
        elif isinstance(child, cst.ClassDef):
            yield from _functions(child.body, f"{child.name.value}.")


def mutants_of(module: str) -> Iterator[Mutant]:
    text = (ROOT / "sedan_assistant" / f"{module.replace('.', '/')}.py").read_text(encoding="utf-8")
    starts = [0, 0, *(match.end() for match in re.finditer("\n", text))]
    statements = [
        range(n.lineno, (n.end_lineno or 0) + 1) for n in ast.walk(ast.parse(text)) if isinstance(n, ast.stmt)
    ]
    tree = cst.parse_module(text)
    places = cst.MetadataWrapper(tree, unsafe_skip_copy=True).resolve(cst.metadata.PositionProvider)
    for name, function in _functions(tree):
        first, last = starts[places[function].start.line], starts[places[function].end.line + 1]
        for node, wording in _nodes(function):
            for changed in (new for kind, _, operator in OPERATORS if isinstance(node, kind) for new in operator(node)):
                start, end = places[node].start, places[node].end
                if isinstance(node, cst.Match):
                    code = tree.code_for_node(changed.with_changes(leading_lines=()))
                    code = code.rstrip().replace("\n", "\n" + " " * start.column)
                else:
                    code = tree.code_for_node(changed)
                before, after = starts[start.line] + start.column, starts[end.line] + end.column
                lines = min((lines for lines in statements if start.line in lines), key=len)
                source = text[first:before] + code + text[after:last]
                yield Mutant(module, name, start.line, lines, text[first:last], source, wording)
