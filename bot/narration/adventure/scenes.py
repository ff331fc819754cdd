"""The message for where a run stands: what just happened, the scene, and the choices."""

import re
from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.model.adventure import Run
from bot.narration.adventure import chart, ending, lobby, tellers
from bot.narration.message import BRONZE, SLATE, Button, Menu, Message
from bot.narration.party.ledger import coins
from bot.narration.text import FIELD_LIMIT, MESSAGE_LIMIT, clip, length, pages, plain
from rules import names
from rules.adventure import belongings, checks, events, voting
from rules.adventure.script import Check, Choice
from rules.adventure.stage import Stage
from rules.adventure.state import MOST_HEROES
from rules.fight.events import Event
from rules.fight.state import Fighter
from rules.goods import catalogue, trade

_LONGEST_RESULT = 2000
_LONGEST_STORY = 4000
_ROOM_FOR_HEADINGS = 500
_MOST_FIELDS = 2
_WORTH_TENDING = 0.1
_THE_VOTE = "The vote"


def message(run: Run, stage: Stage) -> Message:
    """Show what has just happened, and the question that it has led to."""
    told = run.state.told
    place = next((n for n, event in enumerate(told) if isinstance(event, events.Arrived)), len(told))
    text = next((event.text for event in reversed(told) if isinstance(event, events.Arrived)), ())
    shown = _message(run, stage, _story(stage, told[:place]), text, [*told[place:], *run.state.since])
    return _calling(stage, shown)


def afresh(run: Run, stage: Stage) -> Message:
    """Show the whole scene and the last small thing done in it, but not what led to it."""
    return _calling(stage, _message(run, stage, "", _whole_text(stage), run.state.since))


def recap(run: Run, stage: Stage) -> Message:
    """Remind a party of where it is, after any time away."""
    deeds = tellers.latest_deeds(run.progress.deeds, _LONGEST_RESULT)
    shown = _message(run, stage, deeds, _whole_text(stage), [])
    if deeds:
        shown.embeds[0].title = f"{plain(run.adventure.name)}, so far"
    return shown


def is_a_vote(posted: discord.Message) -> bool:
    """Return whether a scene's message calls on several players, or counts their votes."""
    return bool(posted.content) or any(f.name == _THE_VOTE for embed in posted.embeds for f in embed.fields)


def decided(posted: discord.Message) -> list[discord.Embed]:
    """Take the vote out of a scene's embeds, and return them. The next message gives its result."""
    for embed in posted.embeds:
        embed.clear_fields()
        if embed.image.url:
            embed.set_image(url=f"attachment://{chart.FILE_NAME}")
    return posted.embeds


def _whole_text(stage: Stage) -> Sequence[str]:
    return stage.text(is_new=True) if stage.progress.scene else ()


def _message(run: Run, stage: Stage, before: str, text: Sequence[str], since: list[Event]) -> Message:
    progress = run.progress
    if not (progress.scene or progress.ending):
        return lobby.message(run, stage)
    choices = voting.open_choices(stage)
    notes = pages(_notes(run, stage, choices), FIELD_LIMIT)[-_MOST_FIELDS:]
    footer = clip(_state_of_the_party(stage), 500)
    room = min(_LONGEST_STORY, MESSAGE_LIMIT - _ROOM_FOR_HEADINGS - length("".join([*notes, footer])))
    paragraphs = "\n\n".join(plain(part.strip()) for part in text)
    if progress.ending:  # Its reckoning sums up the rewards, which would only break into the last words.
        since = [event for event in since if isinstance(event, events.Said | events.Died)]
    before, *rest = _sharing(room, before, paragraphs, _story(stage, since))
    description = "\n\n".join(filter(None, rest))
    embeds = [discord.Embed(description=before, colour=SLATE)] if before else []
    if progress.battle:
        return Message(embeds=embeds or [_in_a_fight(run)])
    if progress.ending:
        return ending.message(run, stage, embeds, description)
    title = plain(stage.scene.title or run.adventure.name)
    embed = discord.Embed(title=title, description=description, colour=BRONZE).set_footer(text=footer)
    for page in filter(None, notes):
        embed.add_field(name=_THE_VOTE if voting.counted(stage) else "The odds", value=page, inline=False)
    controls = _controls(run, stage, choices)
    return Message(embeds=[*embeds, embed], controls=controls, picture=chart.picture(stage))


def _sharing(room: int, *texts: str) -> list[str]:
    """Make texts fit into `room` together, by cutting the longest."""
    fitted = list(texts)
    for done, place in enumerate(sorted(range(len(texts)), key=lambda n: length(texts[n]))):
        fitted[place] = clip(texts[place], room // (len(texts) - done))
        room -= length(fitted[place])
    return fitted


def delay(run: Run, reason: str) -> Message:
    button = Button("To arms", "adventure-fight", (run.id,), ButtonStyle.danger)
    return Message(f"The party’s fight cannot begin yet. {plain(reason)}", controls=[button])


def _story(stage: Stage, happened: list[Event]) -> str:
    """Tell events. The small print of the dice is left out if everyone rolled, or there is much to tell."""
    if stage.progress.ending:  # A rest reads oddly after the last words of a story.
        happened = [event for event in happened if not isinstance(event, events.Camped)]
    lines = tellers.lines(stage, happened) if happened else []
    if any(isinstance(e, events.Tried) for e in happened) or sum(map(len, lines)) > _LONGEST_RESULT:
        lines = [line for line in lines if not line.startswith(("-#", "↳", "*d"))]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _in_a_fight(run: Run) -> discord.Embed:
    description = "The party is in a fight. See it, and act, with `/adventure status`."
    return discord.Embed(title=plain(run.adventure.name), description=description, colour=BRONZE)


def _notes(run: Run, stage: Stage, choices: dict[int, Choice]) -> list[str]:
    """List the choices that have a check or a vote, and who is awaited."""
    votes, party, lines = voting.counted(stage), stage.party(), []
    for place, choice in choices.items():
        backers = [plain(f.name) for f in party if votes.get(f.owner or 0) == place]
        about = [_odds(stage, choice.check)] if choice.check else []
        if about := about + ([f"🗳️ {names.listed(backers)}"] if backers else []):
            lines.append(" · ".join([f"**{plain(clip(choice.label, 50))}**", *about]))
    if votes:
        timer = f", until <t:{run.deadline}:f>" if run.deadline else ""
        lines.append(
            f"⏳ Waiting for {names.listed(plain(f.name) for f in party if f.owner not in votes)}{timer}"
        )
    return lines


def _odds(stage: Stage, check: Check) -> str:
    attempt = checks.attempt(stage, check)
    if not attempt.tries:
        return "🎲 nobody can"
    whats = dict.fromkeys(_roll_called(one.check.what) for one in attempt.tries)
    who = f"{attempt.needed} of {len(attempt.tries)}" if attempt.tries[1:] else attempt.tries[0].fighter.name
    verb = "must pass" if attempt.tries[1:] else "tries"
    odds = attempt.odds if attempt.odds in (0, 1) else min(max(attempt.odds, 0.01), 0.99)
    return f"🎲 {plain(who)} {verb} {plain(names.listed(whats, 'or'))}: **{odds:.0%}**"


def _roll_called(what: str) -> str:
    name = names.spoken(what)
    return f"a {name}" if name.split()[-1] == "save" else name


def _state_of_the_party(stage: Stage) -> str:
    """Give the party's coins as one sum, but in a shop by hero, since each buys with their own."""
    party = stage.party()
    heroes = [f"{fighter.name}{_how_hurt(stage.hurt(fighter))}" for fighter in party]
    total = sum(fighter.sheet.coins for fighter in party)
    purse = [coins(total)]
    if total and party[1:] and not stage.progress.ending and stage.scene.shop:
        heroes, purse = [f"{hero}: {coins(f.sheet.coins)}" for hero, f in zip(heroes, party, strict=True)], []
    heroes += [f"{fighter.name} (away)" for fighter in stage.members() if fighter not in party]
    if not heroes:
        return "Nobody is in the party. Whoever chooses takes up the story"
    return " · ".join([*heroes, *purse])


def _how_hurt(hurt: float) -> str:
    return " (badly hurt)" if hurt >= 0.5 else " (hurt)" if hurt >= _WORTH_TENDING else ""


def _controls(run: Run, stage: Stage, choices: dict[int, Choice]) -> list[Button | Menu]:
    question = run.id, run.progress.step
    controls: list[Button | Menu] = [
        Button(choice.label, "adventure-vote", (*question, place), ButtonStyle.primary)
        for place, choice in choices.items()
    ]
    if voting.half_have_voted(stage):
        controls.append(Button("Close the vote", "adventure-close", question, ButtonStyle.success))
    if any(stage.hurt(f) >= _WORTH_TENDING and _can_be_helped(stage, f) for f in stage.party()):
        controls.append(Button("Tend wounds", "adventure-tend", (run.id,)))
    if run.place.guild_id and len(stage.members()) < MOST_HEROES:
        controls.append(Button("Join", "adventure-join", (run.id,)))
    if stage.scene.shop:
        if any(belongings.treasure_of(stage, fighter) for fighter in stage.party()):
            controls.append(Button("Sell treasure", "adventure-sell", (run.id,)))
        wares = [
            discord.SelectOption(label=name, description=clip(f"{coins(price)}. {ware.about}", 100))
            for name, (ware, price, _) in trade.listings(stage.tables, belongings.shop_of(stage)).items()
        ]
        if wares:
            controls.append(Menu("adventure-buy", (run.id,), wares, "Buy something for your character"))
    return controls


def _can_be_helped(stage: Stage, patient: Fighter) -> bool:
    """Return whether first aid is still to be tried, or the party has a potion."""
    wares = (catalogue.called(stage.tables, item) for f in stage.party() for item in f.sheet.items)
    return not patient.sheet.treated or any(ware and ware.kind == "potion" for ware in wares)


def _calling(stage: Stage, shown: Message) -> Message:
    """Ping those who are awaited. One who plays alone has just tapped, and needs no ping."""
    voters = voting.voters(stage)
    if voters[1:] and voting.is_asking(stage):
        shown.pings = [voter for voter in voters if voter not in stage.progress.votes]
        shown.content = " ".join(f"<@{voter}>" for voter in shown.pings)
    return shown
