"""The odds of a roll, in words and as a chart."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import count

import discord

from bot.narration.message import BRONZE, Message, Picture
from bot.narration.pictures import canvas
from bot.narration.pictures.canvas import Canvas
from bot.narration.text import plain
from rules.dice.odds_summary import Bar, OddsSummary
from rules.dice.tree import Notation

_WIDTH, _HEIGHT = 640, 400
_LEFT, _RIGHT, _TOP, _BOTTOM = 92, 616, 56, 352
_TYPE = 22
_DIGIT_WIDTH = 13
_LONGEST_FRACTION = 15


def odds_message(notation: Notation, outlook: OddsSummary) -> Message:
    figures = list(_figures(notation, outlook))
    embed = discord.Embed(description=f"Odds of {plain(notation.text)}\n" + "\n".join(figures), colour=BRONZE)
    likeliest = max(outlook.bars, key=lambda bar: bar.chance)
    alt = (
        f"Bar chart of the chance of each total from {outlook.bars[0].low} to {outlook.bars[-1].high}. "
        f"The tallest bar is {_span(likeliest)}, at {_percent(likeliest.chance)}. "
        f"The mean is {_decimal(outlook.mean)}."
    )
    if outlook.success is not None:
        alt += f" The chance of success is {_percent(outlook.success)}."
    return Message(embeds=[embed], picture=Picture(partial(chart, outlook), alt, "odds.png", _key(outlook)))


def _figures(notation: Notation, outlook: OddsSummary) -> Iterator[str]:
    if outlook.success is not None:
        yield f"# {_percent(outlook.success)} to succeed"
        if not outlook.depth and 1 < len(str(outlook.success)) <= _LONGEST_FRACTION:
            yield f"Exactly {outlook.success.numerator:,} in {outlook.success.denominator:,}"
        yield "The left side less the right:" if outlook.is_margin else "The total that is tested:"
    mean = _decimal(outlook.mean)
    yield f"Mean **{mean}**" if outlook.success is not None else f"# {mean} on average"
    beyond = " and beyond" if outlook.depth else ""
    yield f"Range **{_whole(outlook.lowest)} to {_whole(outlook.highest)}**{beyond}"
    marks = {share: _whole(total) for share, total in outlook.percentiles.items()}
    yield f"Median **{marks[50]}**"
    yield f"25th to 75th percentile **{marks[25]} to {marks[75]}**"
    yield f"5th to 95th percentile **{marks[5]} to {marks[95]}**"
    if notation.repeats > 1:
        yield f"*These are the odds of each of the {notation.repeats} results.*"
    if outlook.depth:
        yield f"*Explosions are followed to {outlook.depth} extra dice: all but one roll in a billion.*"


def _key(outlook: OddsSummary) -> str:
    first, last = outlook.bars[0], outlook.bars[-1]
    notes = ["The dashed line is the mean."]
    if outlook.success is not None:
        notes.append("Solid bars succeed, and hollow ones fail.")
    if first.high > first.low:
        notes.append(f"Each bar holds several totals, such as {_span(first)}.")
    if (first.low, last.high) != (outlook.lowest, outlook.highest):
        notes.append("The rarest totals are left off.")
    return " ".join(notes)


def chart(outlook: OddsSummary) -> bytes:
    picture, bars = Canvas(_WIDTH, _HEIGHT), outlook.bars
    tallest = max(bar.chance for bar in bars)
    step = next(step / 10_000 for step in _round_numbers() if step / 10_000 * 4 >= tallest)
    lines = next(lines for lines in count(1) if lines * step >= tallest * 0.999)
    scale = (_BOTTOM - _TOP) / (lines * step)
    for line in range(lines + 1):
        y = _BOTTOM - line * step * scale
        picture.line([(_LEFT, y), (_RIGHT, y)], canvas.GRID if line else canvas.MUTED)
        picture.text((_LEFT - 10, y), f"{100 * line * step:g}%", _TYPE, canvas.MUTED, "rm")
    slot = (_RIGHT - _LEFT) / len(bars)
    for place, bar in enumerate(bars):
        if bar.chance:
            middle = _LEFT + (place + 0.5) * slot
            _draw_bar(picture, bar, middle, min(slot * 0.4, 60), scale, is_test=outlook.success is not None)
    _label_totals(picture, bars)
    _mark_mean(picture, outlook)
    return picture.png()


def _draw_bar(picture: Canvas, bar: Bar, middle: float, half: float, scale: float, *, is_test: bool) -> None:
    foot, top = (middle - half, _BOTTOM), (middle + half, _BOTTOM - max(bar.chance * scale, 1))
    if not is_test:
        picture.rectangle(foot, top, canvas.BRONZE)
        return
    picture.rectangle(foot, top, canvas.PAPER, canvas.MUTED, 1.5 if half > 4 else 0.5)
    if bar.passing:
        picture.rectangle(foot, (middle + half, _BOTTOM - max(bar.passing * scale, 1)), canvas.LAUREL)


def _label_totals(picture: Canvas, bars: list[Bar]) -> None:
    low, high = bars[0].low, bars[-1].high
    room = max(len(str(low)), len(str(high))) * _DIGIT_WIDTH + 18
    every = next(n for n in _round_numbers() if _across(bars, low + n) - _across(bars, low) >= room)
    for total in range(low + -low % every, high + 1, every) or [low]:
        x = _across(bars, total)
        if x + room / 2 < _WIDTH + 8:
            picture.line([(x, _BOTTOM), (x, _BOTTOM + 7)], canvas.MUTED)
            picture.text((x, _BOTTOM + 25), str(total), _TYPE)


def _mark_mean(picture: Canvas, outlook: OddsSummary) -> None:
    x = min(max(_across(outlook.bars, outlook.mean), _LEFT), _RIGHT)
    for y in range(_TOP - 14, _BOTTOM - 4, 14):
        picture.line([(x, y), (x, y + 8)], canvas.INK, 2)
    label = _decimal(outlook.mean).replace("−", "-")
    half = len(label) * _DIGIT_WIDTH / 2 + 8
    picture.text((min(max(x, half), _WIDTH - half), _TOP - 30), label, _TYPE + 2, bold=True)


def _across(bars: list[Bar], total: int | Fraction) -> float:
    """Return where on the axis a total lies."""
    first = bars[0]
    pitch = bars[1].low - first.low if len(bars) > 1 else 1
    place = float(total - Fraction(first.low + first.high, 2)) / pitch
    return _LEFT + (place + 0.5) * (_RIGHT - _LEFT) / len(bars)


def _round_numbers() -> Iterator[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


def _span(bar: Bar) -> str:
    return _whole(bar.low) if bar.low == bar.high else f"{_whole(bar.low)} to {_whole(bar.high)}"


def _whole(total: int) -> str:
    return str(total).replace("-", "−")


def _decimal(value: Fraction) -> str:
    return f"{float(round(value, 2)):.2f}".rstrip("0").rstrip(".").replace("-", "−")


def _percent(chance: Fraction | float) -> str:
    """Return a chance to two decimals, but never round it to impossible or certain."""
    shown = round(100 * float(chance), 2)
    if 0 < chance < 1 and shown in (0, 100):
        return "over 99.99%" if shown else "under 0.01%"
    return f"{shown:g}%"
