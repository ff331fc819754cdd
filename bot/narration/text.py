"""Small pieces of wording, and Discord's limits on text."""

import re
from collections.abc import Iterable, Sequence

from rules.chance import Chance
from rules.dice.game_dice import Roll
from rules.names import spoken

CONTENT_LIMIT = 2000
DESCRIPTION_LIMIT = 4096
FIELD_LIMIT = 1024
MESSAGE_LIMIT = 6000

# Wider than discord.py's own escaping, which lets through lists, mentions and timestamps.
_MARKUP = re.compile(r"[\\*_~|`<\[\]]|^[>#-]|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )", re.MULTILINE)
_HARMLESS = re.compile(r"[A-Za-z][A-Za-z0-9 ,-]*")  # Most names are, and this is far quicker to see.


def plain(text: str) -> str:
    """Return users' text so that Discord shows it as typed."""
    return text if _HARMLESS.fullmatch(text) else _MARKUP.sub(r"\\\g<0>", text)


def length(text: str) -> int:
    """Count as cautiously as Discord might: in UTF-16 units."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, limit: int) -> str:
    """Shorten `text` to `limit`, with an ellipsis where it was cut."""
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le", "surrogatepass")[: 2 * limit - 2].decode("utf-16-le", "ignore") + "…"


def pages(lines: Iterable[str], limit: int) -> list[str]:
    """Join lines into as few texts as keep within `limit` each. There is always at least one."""
    filled: list[list[str]] = [[]]
    room = limit
    for whole in lines:
        line = clip(whole, limit)
        if length(line) > room:
            filled.append([])
            room = limit
        filled[-1].append(line)
        room -= length(line) + 1
    return ["\n".join(page) for page in filled]


def within_a_message(lines: Sequence[str], limit: int = CONTENT_LIMIT) -> str:
    """Join as many lines as fit, and count the rest."""
    first, *rest = pages(lines, limit - 30)
    left_out = sum(len(page.splitlines()) for page in rest)
    return f"{first}\n…and {left_out} more." if rest else first


def number(value: float) -> str:
    return f"{value:g}".replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def feet(value: float) -> str:
    return f"{round(value, 1) if value < 10 else round(value):g} ft"


def percent(odds: float) -> str:
    """Return a probability to two decimals, which is exact for a pair of d100 rolls."""
    return f"{round(100 * odds, 2):g}%"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def terms(chance: Chance) -> str:
    """Spell a figure out: "38 (58 − 20 prone)"."""
    parts = [
        f"{'−' if n < 0 else '+'} {abs(n)} {plain(spoken(name))}" for name, n in chance.modifiers.items()
    ]
    return (
        f"{number(chance.total)} ({number(chance.base)} {' '.join(parts)})" if parts else number(chance.total)
    )


def rolled(roll: Roll) -> str:
    """Return a roll's total, marked if it came from a player's own dice."""
    return f"{number(roll.total)}{' 🎲' if roll.physical else ''}"


def faces(roll: Roll) -> str:
    """Show every die: "4d10 (3, 9, 1, 6) = 19"."""
    shown = plain(roll.notation)
    if roll.faces != (roll.total,):
        shown += f" ({', '.join(map(str, roll.faces))})"
    return f"{shown} = **{number(roll.total)}**{' 🎲 own dice' if roll.physical else ''}"


def clock_time(hours: float) -> str:
    """Return the time on a campaign's clock: "day 3, 08:00"."""
    days, minutes = divmod(round(60 * hours), 24 * 60)
    return f"day {days + 1:,}, {minutes // 60:02}:{minutes % 60:02}"


def until(minute: int | None) -> str:
    """Say when a lasting condition ends, with a space before it: " until day 3, 08:00"."""
    return "" if minute is None else f" until {clock_time(minute / 60)}"
