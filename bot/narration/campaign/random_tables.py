"""Random tables, and what is rolled on them."""

from collections.abc import Mapping, Sequence

import discord
from discord import ButtonStyle

from bot.narration.confirmation import confirming
from bot.narration.message import BRONZE, Blank, Button, Form, Menu, Message, nearest_page, page_buttons
from bot.narration.party.ledger import coins, contents, thing
from bot.narration.text import DESCRIPTION_LIMIT, clip, counted, pages, plain, sentence, within_a_message
from rules.fight.targets import plural
from rules.goods import Bundle
from rules.names import listed
from rules.random_tables.formats.spans import Span
from rules.random_tables.rolling import Result
from rules.random_tables.table import LONGEST_NAME, RandomTable

LONGEST_PASTE = 4000
_LONGEST_LABEL = 80
_LONGEST_PAGE = 2000
_LONGEST_WORKING = 120
_MOST_NOTES = 8
_PER_PAGE = 25  # The most that a menu holds.


def form(campaign_id: int, name: str, text: str = "") -> Form:
    rows = Blank("One result a line, such as: 1-3 2d4 goblins", text, long=True, most=LONGEST_PASTE)
    return Form(
        "A random table", "table-pasted", (campaign_id,), [Blank("Name", name, most=LONGEST_NAME), rows]
    )


def not_read(cause: str, key: int) -> Message:
    again = Button("Edit it", "table-repaste", (key,), ButtonStyle.primary)
    return Message(f"{plain(cause)}\nNothing was saved.", controls=[again])


def about_to_replace(old: RandomTable, new: RandomTable, key: int) -> Message:
    return Message(
        f"Replace **{plain(old.name)}** ({_size(old)}) with this one ({_size(new)})?",
        controls=confirming("table-replace", key),
    )


def saved(table: RandomTable, notes: Sequence[str], unknown: Sequence[str]) -> Message:
    """Show a GM the table as it was understood, under whatever they should check."""
    lines = [f"**{plain(table.name)}** is saved: {_size(table)}. Only GMs can read it or roll on it."]
    if unknown:
        missing = listed((plain(f"[{name}]") for name in unknown), "or")
        lines.append(f"⚠️ No table is called {missing} yet. Until one is, a result shows the name.")
    lines += [f"⚠️ {plain(note)}" for note in notes[:_MOST_NOTES]]
    if len(notes) > _MOST_NOTES:
        lines.append(f"…and {len(notes) - _MOST_NOTES} more.")
    return shown(table, 0, within_a_message(lines))


def shown(table: RandomTable, page: int = 0, lead: str = "") -> Message:
    """Show a page of a table. Its buttons find it again by the name on it: an id has no room for a name."""
    about = [f"*{plain(table.about)}*"] if table.about else []
    rows = (f"`{Span(r.low, r.high)}` " + plain(r.text).replace("\n", " — ") for r in table.rows)
    texts = pages([*about, *rows], _LONGEST_PAGE)
    page = nearest_page(page, len(texts))
    embed = discord.Embed(description=texts[page], colour=BRONZE).set_author(name=table.name)
    embed.set_footer(text=_size(table) + (f" · page {page + 1} of {len(texts)}" if len(texts) > 1 else ""))
    controls: list[Button | Menu] = [
        Button("Roll in secret", "table-roll", ("secret", 1), ButtonStyle.primary),
        Button("Roll for all to see", "table-roll", ("open", 1)),
    ]
    return Message(lead, [embed], [*controls, *page_buttons(page, len(texts), "table-page")])


def table_list(everything: Mapping[str, str], own: Mapping[str, str], page: int, *, is_gm: bool) -> Message:
    count = max(1, -(-len(everything) // _PER_PAGE))
    page = nearest_page(page, count)
    keys = list(everything)[page * _PER_PAGE :][:_PER_PAGE]
    lines = []
    for heading, is_own in (("This campaign’s, for GMs alone", True), ("Shipped", False)):
        if group := [plain(everything[key]) for key in keys if (key in own) is is_own]:
            lines += [f"**{heading}**", " · ".join(group)]
    embed = discord.Embed(
        title="Random tables", description=clip("\n".join(lines), DESCRIPTION_LIMIT), colour=BRONZE
    )
    embed.set_footer(text="Roll with /table roll." + (" Bring your own with /table add." if is_gm else ""))
    options = [discord.SelectOption(label=everything[key], value=key[:100]) for key in keys]
    menus = [Menu("table", (), options, "Look at one")] if options else []
    return Message(embeds=[embed], controls=[*menus, *page_buttons(page, count, "tables")])


def rolled(name: str, results: Sequence[Result], offers: Sequence[Button], *, secret: bool) -> Message:
    room = DESCRIPTION_LIMIT // len(results) - 1
    text = "\n".join(_result(result, room) for result in results)
    embed = discord.Embed(description=text, colour=BRONZE).set_author(name=name)
    again = Button("Roll again", "table-roll", ("secret" if secret else "open", len(results)))
    # Anyone may see an open roll, and what it offers is for a GM alone.
    return Message(embeds=[embed], controls=[*offers, again] if secret else [again, *offers])


def foes_button(foes: Mapping[str, int], key: int) -> Button:
    """`foes` are counted by name."""
    who = listed(name if count == 1 else f"{count} {plural(name)}" for name, count in foes.items())
    return Button(clip(f"Bring in {who}", _LONGEST_LABEL), "table-foes", (key,), ButtonStyle.danger)


def goods_button(bundle: Bundle, key: int) -> Button:
    money = [coins(bundle.coins)] if bundle.coins else []
    what = listed([*money, *(thing(name, count) for name, count in bundle.goods.items())])
    return Button(clip(f"Give the party {what}", _LONGEST_LABEL), "table-goods", (key,), ButtonStyle.success)


def found(bundle: Bundle) -> Message:
    return Message(f"The party gains {contents(bundle)}. Share it out on `/party`.")


def about_to_delete(name: str, key: int) -> Message:
    return Message(f"Delete the table **{plain(name)}** for good?", controls=confirming("table-delete", key))


def deleted(name: str) -> Message:
    return Message(f"The table **{plain(name)}** is deleted.")


def _size(table: RandomTable) -> str:
    return f"{counted(len(table.rows), 'row')} on {table.dice.replace('*', '×')}"


def _result(result: Result, room: int) -> str:
    working = clip(
        " · ".join(plain(f"{roll.notation} = {roll.total}") for roll in result.rolls),
        min(_LONGEST_WORKING, room // 3),
    )
    words = "\n".join(plain(line) for line in [sentence(result.text), *result.descriptions])
    return f"{clip(words, room - len(working) - 5)}\n*{working}*"
