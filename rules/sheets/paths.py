"""Any struct as lines of text, each under a dotted path such as `attributes.strength`, and back."""

import math
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct
from msgspec import inspect as kinds

from rules.names import fold, listed, search, yes_or_no
from rules.refusal import Refusal

MOST_ENTRIES = 500
LONGEST_TEXT = 300
"""Of a key, and of any text whose field states no length of its own."""

_WHOLE = re.compile(r"([+-]?[0-9]{1,18})(?:[.,]0{1,2})?")
_DECIMAL = re.compile(r"[+-]?[0-9]*(\.[0-9]+|,[0-9]{1,2}|,[0-9]+(?=e)|[0-9])(e[+-]?[0-9]{1,3})?", re.I)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")

S = TypeVar("S", bound=Struct)


class FieldFault(Refusal):
    """A field that does not exist, or a value that it cannot hold."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(f"{echo(field)}: {cause}")
        self.field, self.cause = field, cause


class Slot(NamedTuple):
    """A place in a struct, and the kind of value that belongs there. An `entry` is a key of a mapping."""

    steps: tuple[str, ...]
    kind: kinds.Type
    entry: bool = False

    @property
    def path(self) -> str:
        return ".".join(self.steps)

    @property
    def is_branch(self) -> bool:
        return isinstance(self.kind, kinds.StructType | kinds.DictType)

    def child(self, key: str) -> "Slot":
        """Return a struct's field, in any letter case, or a mapping's entry."""
        if isinstance(self.kind, kinds.DictType):
            return Slot((*self.steps, " ".join(key.split())), _bare(self.kind.value_type), entry=True)
        known = self.kind.fields if isinstance(self.kind, kinds.StructType) else ()
        exact = [field for field in known if field.encode_name == key]
        if fits := exact or [field for field in known if fold(field.encode_name) == fold(key)]:
            return Slot((*self.steps, fits[0].encode_name), _bare(fits[0].type))
        alike = search(key, {field.encode_name: field.encode_name for field in known}) if fold(key) else []
        advice = f"Did you mean {listed(alike[:3], 'or')}?" if alike else "Correct it or leave it out."
        raise FieldFault(".".join((*self.steps, key)), f"there is no such field. {advice}")


def echo(text: str) -> str:
    return text if len(text) <= 60 else text[:60] + "…"


@cache
def root(shape: type[Struct]) -> Slot:
    return Slot((), kinds.type_info(shape))


def locate(shape: type[Struct], path: str) -> Slot:
    """Return the slot at `path`. The key of a mapping of plain values may have dots of its own."""
    slot, rest = root(shape), path.strip()
    while rest:
        last = isinstance(slot.kind, kinds.DictType) and not slot.child("").is_branch
        step, _, rest = (rest, "", "") if last else rest.partition(".")
        slot = slot.child(step)
    return slot


def walk(slot: Slot, value: Any) -> Iterator[tuple[Slot, Any]]:
    """Yield `slot` and all that is under it, each with its value."""
    yield slot, value
    if isinstance(slot.kind, kinds.StructType) and value is not None:
        for field in slot.kind.fields:
            yield from walk(
                Slot((*slot.steps, field.encode_name), _bare(field.type)), getattr(value, field.name)
            )
    elif isinstance(slot.kind, kinds.DictType):
        for key, item in (value or {}).items():
            yield from walk(slot.child(key), item)


def flatten(record: Struct) -> dict[str, str]:
    """Return every value in `record` as text, defaults included."""
    return {s.path: write(value) for s, value in walk(root(type(record)), record) if not s.is_branch}


def differences(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, tuple[str, str]]:
    """Return each path whose text differs, with its old and its new text."""
    pairs = {path: (old.get(path, ""), new.get(path, "")) for path in {**old, **new}}
    return {path: pair for path, pair in pairs.items() if pair[0] != pair[1]}


def nested(value: Any) -> Any:
    """Return plain data with every default written out, the same for any two values that are equal."""
    if isinstance(value, Struct):
        value = dict(zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True))
    if isinstance(value, dict):
        return {key: nested(item) for key, item in value.items()}
    return int(value) if isinstance(value, float) and value.is_integer() else value


def build(shape: type[S], rows: Mapping[str, str], before: Struct | None = None) -> S:
    """Undo `flatten`, or raise a `FieldFault`. What is left out, and any blank number, takes its default.

    A group that was past the limit in `before`, the record that this replaces, may keep its size or shrink.
    """

    @cache
    def held() -> dict[tuple[str, ...], int]:
        return {
            slot.steps: len(value) for slot, value in walk(root(shape), before) if isinstance(value, dict)
        }

    data: dict[str, Any] = {}
    for path, text in rows.items():
        slot = locate(shape, path)
        if not text.strip() and not isinstance(slot.kind, kinds.StrType | kinds.CollectionType):
            continue
        if not all(0 < len(step) <= LONGEST_TEXT and not _UNPRINTABLE.search(step) for step in slot.steps):
            raise FieldFault(path, f"a name takes 1 to {LONGEST_TEXT} printable characters.")
        branch = data
        for step in slot.steps[:-1]:
            branch = branch.setdefault(step, {})
        value = read(slot, text)
        branch[slot.steps[-1]] = value
        if len(branch) > MOST_ENTRIES and len(branch) > held().get(slot.steps[:-1], 0):
            raise _no_room(path)
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        cause, _, where = str(error).partition(" - at `$.")
        if missing := re.search(r"required field `(.+)`", cause):
            raise FieldFault(missing[1], "this is missing. Give it a value.") from None
        raise FieldFault(where.strip("`"), f"{cause}.") from None


def write(value: Any) -> str:
    """Return a value as a person would type it."""
    if type(value) in (int, str):
        return str(value)
    match msgspec.to_builtins(value):
        case None:
            return ""
        case bool(truth):
            return "yes" if truth else "no"
        case float(number):
            return repr(number).removesuffix(".0")
        case int() | str() as word:
            return str(word)
        case [*items] if all(isinstance(item, str | int | float) for item in items):
            return ", ".join(map(write, items))
    return msgspec.json.encode(value).decode()


def read(slot: Slot, text: str) -> Any:
    """Return the value that `text` gives a slot, or say what the slot takes."""
    text, kind = text.replace("\r\n", "\n").replace("\r", "\n").strip(), slot.kind
    if slot.is_branch:
        raise FieldFault(slot.path, "this is a group of fields. Name one of them, after a dot.")
    if choices(slot):
        return _choice(slot, text)
    if isinstance(kind, kinds.IntType | kinds.FloatType):
        return _number(slot.path, kind, text)
    if isinstance(kind, kinds.StrType):
        return _text(slot.path, kind, text)
    if isinstance(kind, kinds.CollectionType) and not isinstance(kind.item_type, kinds.StructType):
        item = slot._replace(kind=_bare(kind.item_type))
        return [read(item, word) for word in entries(slot, text)]
    if isinstance(kind, kinds.TupleType):
        parts = text.split(",")
        if len(parts) != len(kind.item_types):
            raise FieldFault(slot.path, f"give {len(kind.item_types)} values, with commas between.")
        return [
            read(slot._replace(kind=_bare(k)), part) for k, part in zip(kind.item_types, parts, strict=True)
        ]
    try:
        return msgspec.json.decode(text or "[]")
    except (msgspec.DecodeError, RecursionError):
        raise FieldFault(slot.path, "this takes JSON, as in the exported file.") from None


def entries(slot: Slot, text: str) -> list[str]:
    """Return the entries of a list as typed, or refuse too many."""
    words = [word.strip() for word in text.split(",") if word.strip()]
    if len(words) > MOST_ENTRIES:
        raise _no_room(slot.path)
    return words


def _no_room(path: str) -> FieldFault:
    return FieldFault(path, f"there is room for at most {MOST_ENTRIES} of these. Remove some.")


def choices(slot: Slot) -> dict[str, Any]:
    """Return the only values that a slot's type allows, by their text, if it is of such a type."""
    match slot.kind:
        case kinds.BoolType():
            return {"yes": True, "no": False}
        case kinds.LiteralType(values=values):
            return {write(value): value for value in values}
        case kinds.EnumType(cls=members):
            return {write(member): member.value for member in members}
    return {}


def _choice(slot: Slot, text: str) -> Any:
    # Folding would lose a number's sign.
    whole = _whole_number(text.replace("−", "-"))
    wanted = fold(text) if math.isnan(whole) else str(int(whole))
    if isinstance(slot.kind, kinds.BoolType) and (answer := yes_or_no(wanted)) is not None:
        return answer
    for word, value in choices(slot).items():
        if wanted in (word, fold(word)):
            return value
    raise FieldFault(slot.path, f"“{echo(text)}” is not one of {listed(choices(slot), 'or')}.")


def _number(path: str, kind: kinds.IntType | kinds.FloatType, text: str) -> float:
    digits = text.replace("−", "-")
    if isinstance(kind, kinds.IntType):
        noun, number = "whole number", _whole_number(digits)
    else:
        noun, number = "number", float(digits.replace(",", ".")) if _DECIMAL.fullmatch(digits) else math.nan
    low, high = (-math.inf if kind.ge is None else kind.ge), (math.inf if kind.le is None else kind.le)
    if math.isfinite(number) and low <= number <= high:
        return int(number) if number % 1 == 0 and abs(number) < 2**53 else number
    bounds = f" from {low}" if kind.ge is not None else ""
    if kind.le is not None:
        bounds += f" up to {high}"
    raise FieldFault(path, f"“{echo(text)}” will not do. Give a {noun}{bounds}, in plain digits.")


def _whole_number(digits: str) -> float:
    """Return NaN for anything else, such as 1.23E+04, from which a spreadsheet has cut the last digits."""
    if whole := _WHOLE.fullmatch(digits):
        return int(whole[1])
    if "e" in digits.lower() and _DECIMAL.fullmatch(digits):
        number = Decimal(digits.replace(",", "."))
        if int(number.as_tuple().exponent) <= 0 and float(number).is_integer():
            return float(number)
    return math.nan


def _text(path: str, kind: kinds.StrType, text: str) -> str:
    longest = kind.max_length or LONGEST_TEXT
    if len(text) > longest:
        raise FieldFault(path, f"that is {len(text)} characters, and the most is {longest}. Shorten it.")
    if len(text) < (kind.min_length or 0):
        raise FieldFault(path, "this cannot be empty. Give it a value.")
    if _UNPRINTABLE.search(text):
        raise FieldFault(path, "this has a control character in it. Type it again.")
    if kind.pattern and not re.search(kind.pattern, text):
        form = (
            "a link that begins with https://" if "https" in kind.pattern else f"of the form {kind.pattern}"
        )
        raise FieldFault(path, f"“{echo(text)}” is not {form}.")
    return text


def _bare(kind: kinds.Type) -> kinds.Type:
    """Look past annotations and None. Where any number will do, so will a fraction."""
    if isinstance(kind, kinds.Metadata):
        return _bare(kind.type)
    if isinstance(kind, kinds.UnionType):
        others = [option for option in kind.types if not isinstance(option, kinds.NoneType)]
        return _bare(max(others, key=lambda option: isinstance(option, kinds.FloatType)))
    return kind
