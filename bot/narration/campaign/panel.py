"""A campaign's settings: the panel that shows and changes them."""

import discord
from discord import ButtonStyle, SelectOption

from bot.model.campaign import (
    DAY,
    HOUR,
    LONGEST_NAME,
    MINUTE,
    MOST_CAMPAIGNS,
    MOST_CHANNELS,
    Campaign,
    Server,
)
from bot.narration.message import BRONZE, Blank, Button, Form, Menu, Message
from bot.narration.text import clock_time, counted, plain
from rules.names import listed, spoken
from rules.registry import SYSTEMS
from rules.tables.homebrew import own_rows

NEW_CAMPAIGN, _NEW_LABEL = "new", "New campaign here"
_MOST_LISTS = 4
TURN_TIMERS = (
    None,
    *(minutes * MINUTE for minutes in (1, 2, 5, 10, 30)),
    *(hours * HOUR for hours in (1, 4, 12)),
    *(days * DAY for days in (1, 2, 3, 7)),
)
# For each custom that is on or off: its heading, then what it means and what its button says, off and on.
SWITCHES = {
    "secret": (
        "Foes' numbers",
        ("Shown to all", "Hide foes' numbers"),
        ("Seen by GMs only", "Show foes' numbers"),
    ),
    "physical_dice": (
        "Physical dice",
        ("Not allowed", "Allow physical dice"),
        ("Allowed", "Forbid physical dice"),
    ),
    "gm_resolves": (
        "A round runs",
        ("When all have declared", "Let the GM run rounds"),
        ("When the GM says", "Run rounds at once"),
    ),
    "house_tactics": (
        "House tactics",
        ("Off", "Use house tactics"),
        ("Engagement, guarding, dragging and fleeing together", "Drop house tactics"),
    ),
}
SHEET_EDITS = {"free": "Free", "logged": "Logged for the GM", "approved": "Wait for a GM’s approval"}


def panel(server: Server, campaign: Campaign, here: Campaign, hours: float, *, manages: bool) -> Message:
    """Show `campaign` in a channel that plays in `here`. Some controls are for who `manages` the server."""
    embed = discord.Embed(
        title=plain(campaign.name), description=_reach(server, campaign, here), colour=BRONZE
    )
    role = f"<@&{campaign.gm_role}>, and anyone" if campaign.gm_role else "Anyone"
    brewed = [
        f"{spoken(name)} ({len(rows)})" for name, rows in own_rows(campaign.system, campaign.tables).items()
    ]
    switches = {
        name: (heading, states[getattr(campaign.customs, name)])
        for name, (heading, *states) in SWITCHES.items()
    }
    facts = {
        "Game": campaign.system.name,
        "GMs": f"{role} with Manage Server",
        "Turn timer": _timer(campaign.customs.turn_seconds),
        **{heading: meaning for heading, (meaning, _) in switches.values()},
        "Players’ edits": f"{SHEET_EDITS[campaign.customs.sheet_edits]}: see `/campaign edits`",
        "Clock": clock_time(hours),
        "Homebrew": listed(brewed) or "None yet: start with `/campaign export table:`",
    }
    lines = [f"**{heading}:** {fact}" for heading, fact in facts.items()]
    embed.add_field(name="Settings", value="\n".join(lines))
    embed.set_footer(text="Changes are saved at once. A fight that is on takes up only a new timer.")
    buttons = [
        Button(label, "campaign-custom", (campaign.id, name, int(not getattr(campaign.customs, name))))
        for name, (_, (_, label)) in switches.items()
    ]
    buttons.append(Button("Rename", "campaign-rename", (campaign.id,)))
    # With several campaigns, four lists leave room for only five buttons, so this joins their list.
    if manages and len(server.campaigns) == 1:
        buttons.append(Button(_NEW_LABEL, "campaign-new"))
    menus = _menus(server, campaign, here, manages)
    if len(menus) < _MOST_LISTS and campaign.id == here.id:
        buttons.append(Button("Players’ edits", "edits-open"))
    return Message(embeds=[embed], controls=[*menus, *buttons])


def naming(campaign: Campaign) -> Form:
    blank = Blank("Name", campaign.name, most=LONGEST_NAME)
    return Form("Rename the campaign", "campaign-name", (campaign.id,), [blank])


def new_campaign_prompt(here: Campaign) -> Message:
    embed = discord.Embed(
        title="A new campaign for this channel",
        description=(
            "Which game will it play? It starts with no characters. "
            f"Those of **{plain(here.name)}** stay there, and this channel can go back to them at any time."
        ),
        colour=BRONZE,
    )
    games = [
        Button(game.name, "campaign-found", (key,), ButtonStyle.primary) for key, game in SYSTEMS.items()
    ]
    return Message(embeds=[embed], controls=[*games, Button("Back", "campaign-panel")])


def moved(left: Campaign, here: Campaign) -> str:
    """Say what became of a channel that played in `left`."""
    now = f"{here.system.name}, in **{plain(here.name)}**"
    if left.id == here.id:
        return f"This channel already plays {now}."
    return f"This channel now plays {now}. **{plain(left.name)}** is left as it was."


def timer_warning(permissions: str) -> str:
    return f"To post the rounds that the timer runs, I need **{permissions}** in this channel."


def _reach(server: Server, campaign: Campaign, here: Campaign) -> str:
    if campaign.is_default:
        reach = "**The server's default campaign.** Changes apply in every channel that has no other."
    elif channels := server.channels_of(campaign):
        reach = f"Played in {listed(f'<#{key}>' for key in channels)}. **Changes apply only there.**"
    else:
        reach = "**Played in no channel.** Its characters are kept until it has one again."
    return reach if here.id == campaign.id else f"{reach}\nThis channel plays in {plain(here.name)}."


def _menus(server: Server, campaign: Campaign, here: Campaign, manages: bool) -> list[Menu]:
    key, seconds = (campaign.id,), campaign.customs.turn_seconds
    timers = [
        SelectOption(label=f"Turn timer: {_timer(option)}", value=str(option or 0), default=option == seconds)
        for option in TURN_TIMERS
    ]
    timer = Menu("campaign-timer", key, timers, "Turn timer")
    if not manages:
        return [timer]
    if campaign.is_default:
        games = [
            SelectOption(label=f"Server's game: {game.name}", value=game.id, default=game is campaign.system)
            for game in SYSTEMS.values()
        ]
        reach = Menu("campaign-game", key, games)
    else:
        reach = Menu(
            "campaign-channels",
            key,
            placeholder="Its channels and categories",
            kind="channel",
            least=0,
            most=MOST_CHANNELS,
            chosen=server.channels_of(campaign),
        )
    roles = [campaign.gm_role] if campaign.gm_role else []
    role = Menu("campaign-role", key, placeholder="GM role: none", kind="role", least=0, chosen=roles)
    others = [
        SelectOption(
            label=f"This channel: {other.name}",
            value=str(other.id),
            description=other.system.name + (", the server's default" if other.is_default else ""),
            default=other.id == here.id,
        )
        for other in server.campaigns.values()
    ]
    if len(others) == 1:
        return [reach, role, timer]
    if len(others) < MOST_CAMPAIGNS:
        others.append(SelectOption(label=_NEW_LABEL, value=NEW_CAMPAIGN))
    return [Menu("campaign-here", (), others), reach, role, timer]


def _timer(seconds: int | None) -> str:
    if seconds is None:
        return "Off"
    units = ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second"))
    return next(counted(seconds // size, unit) for size, unit in units if seconds % size == 0)
