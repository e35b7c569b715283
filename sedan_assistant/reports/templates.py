"""Fills in the HTML and SVG of resources/templates/. Every value is escaped, unless a template marks it safe."""

from collections.abc import Hashable
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from sedan_assistant.storage.shipped import RESOURCES

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def _environment() -> "Environment":
    # Jinja2 is slow to import, and a game's window opens without it.
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(RESOURCES / "templates"),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["whole"] = round
    environment.tests["a"] = lambda value, kind: type(value).__name__ == kind
    environment.globals["kept"] = _kept
    environment.tests["shorter"] = lambda text, limit: len(text) < limit
    return environment


@lru_cache(maxsize=2048)
def _kept(template: str, macro: str, *values: Hashable) -> object:
    """Caches a macro that is called again and again with the same values."""
    return getattr(_environment().get_template(template).module, macro)(*values)


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def render_blocks(template: str, **values: object) -> dict[str, str]:
    found = _environment().get_template(template)
    context = found.new_context(values)
    return {name: "".join(block(context)) for name, block in found.blocks.items()}
