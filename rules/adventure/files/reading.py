"""Read an adventure's file, or say in an author's words where its shape is wrong."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import msgspec

from rules import names
from rules.adventure.files import misfits
from rules.adventure.script import Adventure
from rules.refusal import Refusal
from rules.registry import SYSTEMS
from rules.sheets.paths import echo

MOST_BYTES = 256 * 1024
MOST_FAULTS = 100
TOO_LARGE = f"An adventure’s file can be at most {MOST_BYTES // 1024} kB. Split the story in two."

_LINE = re.compile(r"\(at line (\d+), column \d+\)")
_SCENE = re.compile(r"^\s*\[+\s*scenes\.\"?([\w-]+)", re.MULTILINE)
_ODD_SPACE = re.compile(r"[^\S \t]")
_TOML_ADVICE = {
    "Cannot overwrite": "A key can be given only once in a table. Is a [[…choices]] line missing above it?",
    "Cannot declare": "Each scene needs an id of its own, and each choice double brackets: [[…choices]].",
    "Illegal character": 'Close the quotes. Text of several lines goes between """ and """.',
    "Invalid initial character": "What is between { and } must be on one line, with no comma at its end.",
    "Unclosed inline table": "What is between { and } must be on one line, with commas between its parts.",
    "Invalid value": 'Text goes between straight quotes, like "this". Yes and no are true and false.',
    "Expected newline": 'Inside quotes, write a quotation mark as \\", or use curly ones.',
    "Unescaped": "Write a backslash twice.",
}


def decode(content: bytes) -> str:
    if len(content) > MOST_BYTES:
        raise Refusal(TOO_LARGE)
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("That file is not UTF-8 text. Save it as plain text, in UTF-8.") from None


def read(text: str) -> Adventure:
    """Return the adventure that a file holds, or refuse it. Its names and links are yet to be checked."""
    if len(text.encode()) > MOST_BYTES:
        raise Refusal(TOO_LARGE)
    document = _document(text)
    try:
        adventure = msgspec.convert(document, Adventure)
    except msgspec.ValidationError as error:
        refuse(misfits.in_adventure(document))
        raise Refusal(str(error)) from None
    refuse(_of_heading(adventure))
    return msgspec.structs.replace(adventure, name=names.visible(adventure.name))


def refuse(faults: Iterable[str]) -> None:
    """If there are any faults, refuse with one on each line."""
    lines = [" ".join(fault.split()) for fault in islice(faults, MOST_FAULTS + 1)]
    if lines[MOST_FAULTS:]:
        lines[-1] = f"I stopped at {MOST_FAULTS} faults. Mend these, and check again."
    if lines:
        raise Refusal("\n".join(lines))


def _of_heading(adventure: Adventure) -> Iterator[str]:
    if adventure.game not in SYSTEMS:
        yield f"game: There is no game called “{adventure.game}”. Choose {names.listed(SYSTEMS, 'or')}."
    if not names.fold(adventure.name):
        yield "name: It needs a letter or a digit."


def _document(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Refusal(_not_toml(text, str(error))) from None
    except (RecursionError, ValueError):
        raise Refusal("That file has brackets nested too deeply, or a number that is too long.") from None


def _not_toml(text: str, error: str) -> str:
    advice = next((advice for start, advice in _TOML_ADVICE.items() if error.startswith(start)), "")
    if not (at := _LINE.search(error)):
        return f"That is not TOML: {error[:200]}. Close each quote and bracket."
    lines = text.split("\n")[: int(at[1])]
    scenes = _SCENE.findall("\n".join(lines))
    place = f"Scene “{echo(scenes[-1])}”, line {at[1]}" if scenes else f"Line {at[1]}"
    if odd := _ODD_SPACE.search(lines[-1].rstrip("\r")):
        advice = f"It has an unusual space or line break (U+{ord(odd[0]):04X}). Type that part again."
    cause = advice or f"{error[: at.start()].strip()[:200]}."
    return f"{place}: I cannot read “{echo(names.visible(lines[-1]))}” as TOML. {cause}"
