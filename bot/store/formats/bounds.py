"""Hold the numbers in plain data within the bounds that their type gives them."""

from functools import cache
from typing import Any

from msgspec import inspect as kinds

_kind_of = cache(kinds.type_info)


def held(data: Any, shape: Any) -> Any:
    """Return `data` with each number that is past a bound of `shape` at that bound. Nothing else changes."""
    return _held(data, _kind_of(shape))


def _held(data: Any, kind: kinds.Type | None) -> Any:
    match kind, data:
        case kinds.Metadata(type=inner), _:
            return _held(data, inner)
        case kinds.IntType(ge=least, le=most) | kinds.FloatType(ge=least, le=most), int() | float():
            data = data if least is None else max(data, least)
            return data if most is None else min(data, most)
        case kinds.UnionType(types=options), _:
            for option in options:
                data = _held(data, option)
            return data
        case kinds.StructType() as struct, dict() if data.get(struct.tag_field, struct.tag) == struct.tag:
            fields = {field.encode_name: field.type for field in struct.fields}
            return {name: _held(value, fields.get(name)) for name, value in data.items()}
        case kinds.DictType(value_type=inner), dict():
            return {key: _held(value, inner) for key, value in data.items()}
        case kinds.CollectionType(item_type=inner), list():
            return [_held(item, inner) for item in data]
    return data
