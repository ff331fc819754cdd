"""What is said as a campaign's maps are drawn, shown, listed and deleted."""

from collections.abc import Mapping

import discord

from bot.campaigns.maps import MOST_MAPS
from bot.model.campaign import Campaign
from bot.narration.confirmation import confirming
from bot.narration.message import BRONZE, CRIMSON, Blank, Button, Form, Message, Picture
from bot.narration.text import clip, counted, pages, plain
from rules.ground.atlas import SHIPPED
from rules.ground.formats.limits import LONGEST_NAME
from rules.ground.formats.text import LEGEND
from rules.ground.maps import Map
from rules.ground.squares import Grid, square_at

LONGEST_DRAWING = 4000
EXAMPLE = """\
############
#....#.....#
#.@..a..*.!#
#....#..~~.#
##+#########
a: the doorway (hold)"""

_FIELD = 1024
_LIST = 3500
_KEY = " · ".join(f"`{symbol}` {meaning}" for symbol, meaning in LEGEND.items())


def form(campaign_id: int, opened: str, name: str, drawing: str) -> Form:
    """Ask for a map in text. `opened` stands for the map that the form may replace."""
    label = "# wall . floor + door ~ water @ party ! foes"
    blanks = [Blank("Name", name, most=LONGEST_NAME), Blank(label, drawing, long=True, most=LONGEST_DRAWING)]
    return Form("Draw a map", "map-drawn", (campaign_id, opened), blanks)


def not_drawn(fault: str, key: int) -> Message:
    """Say what is wrong with a drawing, which waits under `key`."""
    return Message(
        f"{plain(fault)}\nYour drawing is kept for 15 minutes.\n-# {_KEY}",
        controls=[Button("Change it", "map-redraw", (key,), discord.ButtonStyle.primary)],
    )


def shown(map: Map, picture: Picture, news: str = "") -> Message:
    """Show a map with its starts, its places and the notes on its rooms."""
    size = f"{map.columns} × {map.rows} squares, {counted(len(map.doors), 'door')}."
    embed = discord.Embed(
        title=plain(map.name), description=f"{plain(map.about)}\n{size}".strip(), colour=BRONZE
    )
    name = Grid().name
    notes = [f"`{name(square_at(room.corner))}` {plain(room.note)}" for room in map.rooms if room.note]
    sections = {
        "Starts": [
            f"`{name(square_at(spot))}` {side}"
            for side, spot in zip(("the party", "its foes"), map.starts, strict=False)
        ],
        "Places": [f"`{name(square_at(place.at))}` {plain(place.name)}" for place in map.landmarks],
        "Rooms": notes,
    }
    for title, lines in sections.items():
        if lines:
            embed.add_field(name=title, value=clip("\n".join(lines), _FIELD), inline=False)
    return Message(news, embeds=[embed], picture=picture)


def saved(key: str, *, lacks_picture: bool = False) -> str:
    news = f"Saved. Fight on it with `/encounter start ground:{key}`."
    if lacks_picture:
        news += " The file names its picture and does not hold it, so the map has its walls alone."
    return news


def listed(own: Mapping[str, str] | None) -> Message:
    """List the shipped maps, and for a GM the campaign's `own`."""
    lines = [f"**{map.name}**: {map.about}" for key, map in SHIPPED.items() if key not in (own or ())]
    embeds = [discord.Embed(title="Shipped maps", description="\n".join(lines), colour=BRONZE)]
    if own is not None:
        first, *rest = pages(map(plain, own.values()), _LIST)
        text = f"{first}\n…and more." if rest else first or "Add one with `/map draw` or `/map import`."
        title = f"This campaign's maps ({len(own)} of {MOST_MAPS})"
        embeds.insert(0, discord.Embed(title=title, description=text, colour=BRONZE))
    return Message("`/map show` draws one.", embeds=embeds)


def deletion(campaign: Campaign, name: str, key: int) -> Message:
    embed = discord.Embed(
        title=f"Delete {plain(name)}?",
        description=f"{plain(campaign.name)} loses the map for good. A fight on it keeps its copy.",
        colour=CRIMSON,
    )
    return Message(embeds=[embed], controls=confirming("map-delete", key))


def deleted(name: str) -> Message:
    return Message(f"The map **{plain(name)}** is deleted.")
