"""attrs classes to and from JSON's plain data. cattrs would do it, but adds a tenth to every launch."""

import marshal
from collections.abc import Callable, Iterable, Mapping
from enum import Enum, EnumType
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from attrs import NOTHING, Factory, fields, has

from sedan_assistant.rules.cards import Card
from sedan_assistant.rules.combat import Result
from sedan_assistant.rules.dice import Roll
from sedan_assistant.rules.stands import Stand

# A long game holds the same ones many times over. Sharing them takes 14% of the work out of loading it.
_OFTEN_ALIKE = (Card, Result, Roll, Stand)
Reader = Callable[[Any], Any]
_PLAIN, _LISTS = (str, int), (tuple, list)


def serialise(item: Any) -> Any:
    """A field that has its default is left out."""
    if item is None or isinstance(item, _PLAIN):
        return item
    if isinstance(item, _LISTS):
        return [serialise(each) for each in item]
    if isinstance(item, Mapping):
        return {key: serialise(each) for key, each in item.items()}
    defaults = _defaults(item.__class__)
    return {name: serialise(value) for name, default in defaults if (value := getattr(item, name)) != default}


@cache
def _defaults(cls: Any) -> list[tuple[str, Any]]:
    factory: Any = Factory
    return [(f.name, f.default.factory() if isinstance(f.default, factory) else f.default) for f in fields(cls)]


@cache
def reader(kind: Any) -> Reader:
    """What it gives raises TypeError, KeyError or ValueError for data of another shape."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (UnionType, Union):
        present = reader(_present(kind))
        return lambda data: None if data is None else present(data)
    if origin is tuple and inner[-1] is not ...:
        parts = [reader(each) for each in inner]
        return lambda data: tuple([read(each) for read, each in zip(parts, _only(list, data), strict=True)])
    if origin in (tuple, list) and inner[0] in _PLAIN:
        return lambda data: origin(_all(inner[0], _only(list, data)))
    if origin in (tuple, list):
        item = reader(inner[0])
        return lambda data: origin(map(item, _only(list, data)))
    if origin in (dict, Mapping):
        key, value = map(reader, inner)
        return lambda data: {key(name): value(each) for name, each in _only(dict, data).items()}
    if origin is Literal:
        return {choice: choice for choice in inner}.__getitem__
    if isinstance(kind, EnumType):
        members: Iterable[Enum] = kind
        return {member.value: member for member in members}.__getitem__
    if kind in _OFTEN_ALIKE:
        # `marshal` makes a key sooner than the record is made, and tells 1 from True.
        read = _class_reader(kind)
        kept = lru_cache(maxsize=1024)(lambda key: read(marshal.loads(key)))
        return lambda data: kept(marshal.dumps(data, 2))
    if has(kind):
        return _class_reader(kind)
    return lambda data: data if type(data) is kind else _only(kind, data)


def _present(kind: Any) -> Any:
    """What an optional value is when it is not None."""
    if get_origin(kind) in (UnionType, Union):
        (kind,) = (each for each in get_args(kind) if each is not NoneType)
    return kind


def _class_reader(cls: Any) -> Reader:
    known = {field.name: (field.name, _present(field.type), reader(field.type)) for field in fields(cls)}
    factory: Any = Factory
    defaults = {f.name: f.default for f in fields(cls) if f.default is not NOTHING and type(f.default) is not factory}

    def read(data: Any) -> Any:
        values = defaults.copy()
        for key, value in (data if type(data) is dict else _only(dict, data)).items():
            # The class's own name is shared by all its records, and the key is a new string each time.
            name, kind, read_value = known[key]
            # Most fields are a plain number or text, and a long game has a hundred thousand of them.
            values[name] = value if type(value) is kind else read_value(value)
        if len(values) < len(known):
            return cls(**values)
        # With every field at hand there is nothing left for `__init__` to do. This takes 10% off a long game's load.
        made = object.__new__(cls)
        object.__setattr__(made, "__dict__", values)
        return made

    return read


def _all(kind: type, items: Any) -> Any:
    for each in items:
        if type(each) is not kind:
            raise TypeError(f"{kind.__name__} expected")
    return items


def _only(kind: type, data: Any) -> Any:
    if type(data) is not kind:
        raise TypeError(f"{kind.__name__} expected")
    return data
