"""A sheet's fields as people name and fill them, in any game."""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct
from msgspec import inspect as kinds
from msgspec.structs import astuple, replace

from rules.names import clean, fold, likeness, listed, near_misses, pick_word, search, slug, visible
from rules.refusal import Refusal
from rules.sheets import lasting, paths
from rules.sheets.paths import FieldFault, Slot, flatten
from rules.sheets.rulebook import SheetRules
from rules.sheets.sheet import Sheet

CLEAR = "-"
MOST_FIELDS = 4000
MOST_BYTES = 700_000
"""With `MOST_FIELDS`, this keeps an exported sheet within what a file may hold."""

_UNNAMED = "Unnamed"
_NONE = ("none", "nothing", "no")
_RESPELLINGS = {"armor": "armour", "defense": "defence"}
_QUOTES = '"“”'
_CONFUSABLE = 85
_NATURE = "nature."
_SHORTEST_ABBREVIATION = 3
_CHANGE = re.compile(r"[+-] ?[0-9]{1,18}")
_LINK = re.compile(r"https://[\w-]+(\.[\w-]+)+(:[0-9]{1,5})?([/?#]\S*)?")


def unflatten(
    system: SheetRules, tables: Struct, rows: Mapping[str, str], before: Sheet | None = None
) -> Sheet:
    """Return the checked sheet that `rows` describe, in which ids may be in any case, or given as names.

    If it is to replace a sheet, give that as `before`, so that what follows from a change follows it.
    """
    _check_size(rows, before)
    blank = system.sheet_type(name="")
    spelled: dict[str, str] = {}
    for path, text in rows.items():
        slot = _respelled(system, tables, blank, paths.locate(system.sheet_type, path))
        if slot.path in spelled:
            raise FieldFault(path, "this is given twice. Keep one of them.")
        spelled[slot.path] = _as_ids(system, tables, blank, slot, text)
    sheet = paths.build(system.sheet_type, spelled, before)
    if before is None:
        # A name that shows nothing is no reason to lose the rest of a file.
        sheet.name = as_name(visible(sheet.name) or _UNNAMED)
    elif sheet.name != before.name:
        sheet.name = as_name(sheet.name)
    lasting.keep_secrets(sheet, before)
    check_portrait(sheet.portrait)
    for order, value in sheet.orders.items():
        if order not in system.orders:
            raise FieldFault(f"orders.{order}", f"the standing orders are {listed(system.orders)}.")
        if value not in system.orders[order]:
            raise FieldFault(f"orders.{order}", f"choose {listed(system.orders[order], 'or')}.")
    system.reconcile(tables, sheet, before)
    system.check_sheet(tables, sheet)
    return sheet


def checked(system: SheetRules, tables: Struct, sheet: Sheet) -> Sheet:
    """Return a copy of `sheet` that has passed all that a file would."""
    return unflatten(system, tables, flatten(sheet))


def revised(system: SheetRules, tables: Struct, sheet: Sheet, before: Sheet) -> Sheet:
    """Check and complete a copy of `before` that the rules have changed. Only what differs is read again."""
    rows = flatten(sheet)
    _check_size(rows, before)
    changed = {
        path: name
        for path, name in zip(sheet.__struct_encode_fields__, sheet.__struct_fields__, strict=True)
        if getattr(sheet, name) != getattr(before, name)
    }
    news = {path: text for path, text in rows.items() if path.partition(".")[0] in changed}
    read = paths.build(system.sheet_type, {"name": _UNNAMED} | news, before)
    sheet = replace(sheet, **{name: getattr(read, name) for name in changed.values()})
    system.reconcile(tables, sheet, before)
    system.check_sheet(tables, sheet)
    return sheet


def check_portrait(link: str) -> None:
    if link and not _LINK.fullmatch(link):
        raise FieldFault("portrait", "that is not a whole link. Copy the picture’s address again.")


def check_fit(system: SheetRules, tables: Struct, sheet: Sheet) -> None:
    """Refuse a stored sheet that the tables no longer fit, and say whose it is."""
    try:
        system.check_sheet(tables, sheet)
    except Refusal as refusal:
        raise Refusal(
            f"{sheet.name} no longer fits this campaign’s tables. Mend it with /character set. {refusal}"
        ) from None


def fits(system: SheetRules, tables: Struct, sheet: Sheet) -> bool:
    """Return whether the rules can use a sheet with these tables."""
    try:
        system.check_sheet(tables, sheet)
    except Refusal:
        return False
    return True


def as_name(text: str) -> str:
    """Return a character's name on one line, or refuse it."""
    name: str = paths.read(paths.locate(Sheet, "name"), clean(text))
    return name


def assign(system: SheetRules, tables: Struct, sheet: Sheet, field: str, text: str) -> Sheet:
    """Return a checked copy of `sheet` with one field changed.

    "+2" and "-2" change a number, and "=-2" sets it. "+dirk" and "-dirk" change a list. "-" clears anything.
    """
    slot, rows, text = find(system, tables, sheet, field), known_rows(sheet), text.strip()
    signed = text.replace("−", "-")
    is_quoted = slot.entry and slot.steps[-1].startswith(tuple(_QUOTES)) and slot.path not in rows
    if is_quoted:
        slot = slot._replace(steps=(*slot.steps[:-1], slot.steps[-1].strip(_QUOTES)))
    is_new = slot.entry and slot.path not in rows and signed != CLEAR
    if signed == CLEAR:
        rows = {path: value for path, value in rows.items() if not f"{path}.".startswith(f"{slot.path}.")}
    elif isinstance(slot.kind, kinds.IntType) and _CHANGE.fullmatch(signed):
        now = rows.get(slot.path) or _fields(system, tables, sheet).get(slot.path)
        if not now:
            raise FieldFault(slot.path, f"this has no value yet to change. To set it, give ={signed}.")
        rows[slot.path] = str(int(now) + int(signed.replace(" ", "")))
    elif isinstance(slot.kind, kinds.IntType | kinds.FloatType):
        rows[slot.path] = text.removeprefix("=")
    elif isinstance(slot.kind, kinds.CollectionType) and signed.startswith(("+", "-")):
        items = paths.read(slot, rows.get(slot.path, ""))
        if signed.startswith("+"):
            items.append(text[1:])
        else:
            items.remove(pick_word(text[1:], items, f"entry in {slot.path}"))
        rows[slot.path] = paths.write(items)
    else:
        rows[slot.path] = _as_ids(system, tables, _usable(system, tables, sheet), slot, text)
    try:
        changed = unflatten(system, tables, rows, sheet)
    except Refusal as refusal:
        if fits(system, tables, sheet):
            raise
        raise Refusal(f"{sheet.name} would still not fit this campaign’s tables. {refusal}") from None
    if is_new and not is_quoted:
        _check_own_key(system, tables, changed, slot)
    return changed


def find(system: SheetRules, tables: Struct, sheet: Sheet, typed: str) -> Slot:
    """Return the field that `typed` means: a path, its end (`strength`), or a short form (`str`, `hp`)."""
    filled = known_rows(sheet)
    known = filled if typed in filled else _fields(system, tables, sheet)
    if typed in known:
        return paths.locate(system.sheet_type, typed)
    wanted = fold(typed)
    meant = _meant(wanted, known, filled) or _meant(
        " ".join(_RESPELLINGS.get(word, word) for word in wanted.split()), known, filled
    )
    if len(meant) > 1:
        raise Refusal(f"“{paths.echo(typed)}” fits {listed(meant)}. Which do you mean?")
    if meant or "." in typed:
        slot = paths.locate(system.sheet_type, meant[0] if meant else typed)
        return _respelled(system, tables, _usable(system, tables, sheet), slot)
    if counted := system.counted_in(tables, _usable(system, tables, sheet), typed):
        return paths.locate(system.sheet_type, counted)
    alike = near_misses(typed, {path: path.rpartition(".")[2] for path in known})
    alike = alike or search(typed, {path: path for path in known})[:3]
    advice = (
        f"Did you mean {listed(alike, 'or')}?"
        if alike
        else "Choose one from the list that appears as you type."
    )
    raise Refusal(f"There is no field called “{paths.echo(typed)}”. {advice}")


def names(system: SheetRules, tables: Struct, sheet: Sheet) -> dict[str, str]:
    """Return the fields that can be set, each named with its present value."""
    return {path: f"{path}: {now}" if now else path for path, now in _fields(system, tables, sheet).items()}


def values(system: SheetRules, tables: Struct, sheet: Sheet, field: str) -> dict[str, str]:
    """Return what a field can be set to, with names. For a list, that is what can be added or taken off."""
    slot = find(system, tables, sheet, field)
    offered = _offered(system, tables, _usable(system, tables, sheet), slot) or {
        word: word for word in paths.choices(slot) if word
    }
    if not isinstance(slot.kind, kinds.CollectionType):
        return {key or CLEAR: name for key, name in offered.items()}
    held = paths.read(slot, flatten(sheet).get(slot.path, ""))
    additions = {f"+{key}": f"Add {name}" for key, name in offered.items() if key not in held}
    return {f"-{key}": f"Remove {offered.get(key, key)}" for key in held} | additions


def keys(system: SheetRules, tables: Struct, sheet: Sheet, mapping: str) -> Mapping[str, str]:
    """Return the game's own keys for a mapping, with their names. Any other is a user's text."""
    if mapping == "orders":
        return {order: order for order in system.orders}
    return {} if mapping == "items" else system.suggest(tables, sheet, "keys", mapping)


def differences(before: Sheet, after: Sheet) -> dict[str, tuple[str, str]]:
    return paths.differences(known_rows(before), known_rows(after))


def known_rows(sheet: Sheet) -> dict[str, str]:
    """Return the text of each field that people can edit, which leaves out quiet conditions."""
    return flatten(lasting.as_known(sheet))


def _check_size(rows: Mapping[str, str], sheet: Sheet | None) -> None:
    """Refuse a sheet that grows past a limit. One that is past it already must be able to shrink."""
    if len(rows) <= MOST_FIELDS and _bytes(rows) <= MOST_BYTES:
        return
    before = flatten(sheet) if sheet else {}
    if len(rows) > max(MOST_FIELDS, len(before)):
        raise Refusal(
            f"A sheet has at most {MOST_FIELDS:,} fields, and {paths.MOST_ENTRIES} in a group. Remove some."
        )
    if _bytes(rows) > max(MOST_BYTES, _bytes(before)):
        raise Refusal(f"A sheet holds at most {MOST_BYTES // 1000} kB of text. Remove some.")


def _bytes(rows: Mapping[str, str]) -> int:
    return sum(len(f"{path}{text}".encode()) for path, text in rows.items())


def _check_own_key(system: SheetRules, tables: Struct, sheet: Sheet, entry: Slot) -> None:
    """Refuse a new key, such as a skill of one's own, that looks like one which the rules would use."""
    mapping, key = ".".join(entry.steps[:-1]), entry.steps[-1]
    known = keys(system, tables, sheet, mapping)
    alike = [k for k in near_misses(key, {k: k for k in known}) if likeness(slug(key), k) >= _CONFUSABLE]
    if alike and key not in known:
        raise FieldFault(
            entry.path,
            f"the rules do not know this. Did you mean {listed((f'{mapping}.{k}' for k in alike), 'or')}? "
            f'For one of your own, put it in quotes: {mapping}."{paths.echo(key)}".',
        )


def _usable(system: SheetRules, tables: Struct, sheet: Sheet) -> Sheet:
    """Return the sheet to ask a game about: a blank one stands in for one that needs mending."""
    return sheet if fits(system, tables, sheet) else system.sheet_type(name="")


def _meant(wanted: str, known: Mapping[str, str], filled: Mapping[str, str]) -> list[str]:
    """Return the paths that fit. A creature's nature is seldom meant, so it gives way to all others."""
    usual = {path: text for path, text in known.items() if not path.startswith(_NATURE)}
    usual_filled = {path: text for path, text in filled.items() if path in usual}
    return _fitting(wanted, usual, usual_filled) or _fitting(wanted, known, filled)


def _fitting(wanted: str, known: Mapping[str, str], filled: Mapping[str, str]) -> list[str]:
    ends = [path for path in known if wanted in _short_forms(path)]
    return (
        [path for path in known if fold(path) == wanted]
        or [path for path in ends if "." not in path]
        or [path for path in ends if path in filled]
        or ends
        or [path for path in filled if fold(path).endswith(f" {wanted}")]
        or [path for path, now in filled.items() if now.isdigit() and _abbreviates(wanted, path)]
    )


def _fields(system: SheetRules, tables: Struct, sheet: Sheet) -> dict[str, str]:
    """Return the fields that the sheet has, and then those that it could have, with their text."""
    found, usable = known_rows(sheet), _usable(system, tables, sheet)
    for mapping, _ in paths.walk(paths.root(system.sheet_type), sheet):
        if isinstance(mapping.kind, kinds.DictType):
            for entry in map(mapping.child, keys(system, tables, usable, mapping.path)):
                blank = entry.kind.cls() if isinstance(entry.kind, kinds.StructType) else None
                for slot, value in paths.walk(entry, blank):
                    if not slot.is_branch:
                        found.setdefault(slot.path, paths.write(value))
    return found


@lru_cache(maxsize=MOST_FIELDS)
def _short_forms(path: str) -> frozenset[str]:
    steps = path.split(".")
    words = fold(steps[-1]).split()
    initials = {"".join(word[0] for word in words)} if len(words) > 1 else set()
    return frozenset(fold(" ".join(steps[start:])) for start in range(len(steps))) | initials


def _abbreviates(wanted: str, path: str) -> bool:
    return len(wanted) >= _SHORTEST_ABBREVIATION and fold(path.rpartition(".")[2]).startswith(wanted)


def _offered(system: SheetRules, tables: Struct, sheet: Sheet, slot: Slot) -> Mapping[str, str]:
    match slot.steps:
        case ("orders", order):
            return {value: value for value in system.orders.get(order, ())}
        case (field, *_) if field in Sheet.__struct_fields__:
            return {}
    return system.suggest(tables, sheet, "set", slot.path)


def _respelled(system: SheetRules, tables: Struct, sheet: Sheet, typed: Slot) -> Slot:
    """Spell the keys on the way to a slot as the game does."""
    slot = paths.root(system.sheet_type)
    for step in typed.steps:
        known = keys(system, tables, sheet, slot.path) if isinstance(slot.kind, kinds.DictType) else {}
        slot = slot.child(_as_id(step, known))
    return slot


def _as_ids(system: SheetRules, tables: Struct, sheet: Sheet, slot: Slot, text: str) -> str:
    is_list = isinstance(slot.kind, kinds.CollectionType)
    offered = _offered(system, tables, sheet, slot) if is_list or isinstance(slot.kind, kinds.StrType) else {}
    if not offered:
        return text
    words = [_as_id(word, offered) for word in (paths.entries(slot, text) if is_list else [text.strip()])]
    if (
        fold(text) in _NONE
        and words[0] not in offered
        and flatten(system.sheet_type(name="")).get(slot.path) == ""
    ):
        return ""
    # What is offered can depend on the rest of the sheet, which a file has yet to give.
    rows = {key for table in astuple(tables) if isinstance(table, dict) for key in table}
    return ", ".join(slug(word) if word not in offered and slug(word) in rows else word for word in words)


def _as_id(text: str, known: Mapping[str, str]) -> str:
    """Return the id that `text` is, or is the name of. Nothing is guessed: the game judges the rest."""
    if text in known or not (wanted := fold(text)):
        return text
    fits = [key for key in known if fold(key) == wanted] or [k for k in known if fold(known[k]) == wanted]
    return fits[0] if len(fits) == 1 else text
