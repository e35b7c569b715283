"""Records to and from plain data. Reading is strict, so that "false" is never true, nor null the text "None"."""

from collections.abc import Callable
from enum import StrEnum
from functools import cache, partial
from typing import Any, Literal, TypeVar, get_args, get_origin

from attrs import has
from cattrs import Converter
from cattrs.cols import list_structure_factory

from sedan_assistant.refusal import without_direction_marks

T = TypeVar("T")


def _exactly(data: T, kind: type) -> T:
    if type(data) is not kind:
        raise TypeError(f"{kind.__name__} expected")
    return data


def _is_sequence(kind: Any) -> bool:
    return get_origin(kind) in (list, tuple)


def _sequence_reader(converter: Converter, kind: Any) -> Callable[[Any, Any], Any]:
    """Makes a strict reader of lists, since cattrs would take a text for a list of its letters."""
    made, (item, *more) = get_origin(kind), get_args(kind)
    as_list = list[item]  # type: ignore[valid-type]
    read_items = list_structure_factory(as_list, converter)

    def read(data: Any, _: Any) -> Any:
        items = read_items(_exactly(data, list), as_list)
        if more not in ([], [...]) and len(items) != 1 + len(more):
            raise ValueError(f"{1 + len(more)} items expected")
        return made(items)

    return read


def _strict(names_faults: bool) -> Converter:
    # A field that has its default is left out.
    converter = Converter(
        omit_if_default=True,
        forbid_extra_keys=True,
        unstruct_collection_overrides={tuple: list},
        detailed_validation=names_faults,
    )
    for plain in (int, bool):
        converter.register_structure_hook(plain, _exactly)
    # Older files may hold text-direction marks, and all text that is read passes through this hook.
    converter.register_structure_hook(str, lambda data, kind: without_direction_marks(_exactly(data, kind)))
    converter.register_structure_hook(
        int | Literal["highest"], lambda data, _: data if data == "highest" else _exactly(data, int)
    )
    converter.register_structure_hook(StrEnum, lambda data, kind: kind(data))
    # The cache stops cattrs from compiling a record's reader again for each class that holds the record.
    converter.register_structure_hook_factory(has, cache(lambda kind: converter.gen_structure_attrs_fromdict(kind)))
    converter.register_structure_hook_factory(_is_sequence, partial(_sequence_reader, converter))
    converter.register_unstructure_hook(StrEnum, str)
    return converter


_for_people, _for_the_app = _strict(names_faults=True), _strict(names_faults=False)
to_plain, from_plain = _for_the_app.unstructure, _for_people.structure
# `from_own` is as strict as `from_plain` and quicker to start, but does not say where a fault lies.
from_own = _for_the_app.structure
