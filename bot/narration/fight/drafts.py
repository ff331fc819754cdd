"""What a GM is shown of prepared encounters. All of it is private."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import discord
from discord import ButtonStyle

from bot.campaigns.drafts.staging import Staged
from bot.model.encounter import Caller, Encounter
from bot.model.encounter_draft import MOST_DRAFTS, EncounterDraft
from bot.narration.confirmation import confirming
from bot.narration.fight import board
from bot.narration.fight.map import battle_map
from bot.narration.message import BRONZE, Button, Message, nearest_page, page_buttons
from bot.narration.text import clip, counted, number, pages, plain, within_a_message
from bot.narration.voice import voice_of
from rules.fight import field
from rules.fight.state import Fighter
from rules.ground import Spot
from rules.ground.maps import Map
from rules.ground.squares import square_at
from rules.ground.survey import starts_of
from rules.names import listed, spoken

_PAGE = 2500
_EMPTY = (
    "Nobody is in it yet. Use `/encounter add`, such as `threat:fair`. "
    "Then place and hide them with `/gm set`."
)


def card(stage: Staged, gm: Caller, page: int = 0, *, news: str = "") -> Message:
    """Show all of a draft, under any `news` of what has just been done to it."""
    encounter = stage.encounter
    texts = pages([*_fighter_lines(encounter, gm), *_left_out(stage)] or [_EMPTY], _PAGE)
    page = nearest_page(page, len(texts))
    chart = field.chart(encounter.scene())
    embed = discord.Embed(title=board.title(encounter, 0), description=texts[page], colour=BRONZE)
    embed.set_author(name=chart.name if chart else "Open ground")
    buttons = [Button("Save", "draft-save", (), ButtonStyle.primary)]
    if encounter.fight.fighters:
        buttons.append(Button("Odds", "draft-odds"))
    message = Message(
        news,
        [embed],
        [*buttons, *page_buttons(page, len(texts), "status", "board")],
        battle_map(encounter, gm, _places(chart)) if chart else None,
    )
    return of_draft(message, stage.draft)


def of_draft(message: Message, draft: EncounterDraft) -> Message:
    """Mark a message as being about a draft, and not about the channel's fight."""
    note = (
        f"-# This is your draft **{plain(draft.name)}**, which players cannot see. "
        "Your `add`, `status`, `odds` and `/gm set` go to it until `/encounter save`."
    )
    message.content = f"{message.content}\n{note}".strip()
    return message


def refused(draft: EncounterDraft, reason: str) -> str:
    return f"{reason} That went to your draft “{draft.name}”, which /encounter save closes."


def saved(draft: EncounterDraft) -> Message:
    name = plain(draft.name)
    return Message(
        f"**{name}** is saved: {_cast(draft)}.\n"
        f"Play it in any channel of the campaign, as often as you like: /encounter start from:{name}"
    )


def after_start(stage: Staged | None, closed: EncounterDraft | None) -> Message | None:
    """Tell a GM who has opened an encounter whom it lacks, and that their draft is `closed`, if either."""
    lines = list(_left_out(stage)) if stage else []
    if closed:
        lines.append(f"Your draft **{plain(closed.name)}** is saved, so your commands now go to this fight.")
    return Message(within_a_message(lines)) if lines else None


def listing(
    drafts: Sequence[EncounterDraft], maps: Mapping[str, str], open_one: EncounterDraft | None, page: int = 0
) -> Message:
    lines = []
    for draft in drafts:
        ground = maps.get(draft.ground, "its map is gone") if draft.ground else "open ground"
        mark = " (open)" if draft == open_one else ""
        lines.append(f"**{plain(draft.name)}**{mark} · {plain(ground)} · {_cast(draft)}")
    texts = pages(lines, _PAGE)
    page = nearest_page(page, len(texts))
    embed = discord.Embed(title="Prepared encounters", description=texts[page], colour=BRONZE)
    embed.set_footer(text=f"{len(drafts)} of {MOST_DRAFTS}. Play one with /encounter start from:")
    return Message(embeds=[embed], controls=[*page_buttons(page, len(texts), "draft-list")])


def delete_question(draft: EncounterDraft, key: int) -> Message:
    return Message(
        f"Delete **{plain(draft.name)}** ({_cast(draft)}) for good? A fight that was opened from it goes on.",
        controls=confirming("draft-delete", key),
    )


def deleted(draft: EncounterDraft) -> Message:
    return Message(f"**{plain(draft.name)}** is deleted.")


def _places(chart: Map) -> list[Spot]:
    """Return the spots that a GM needs to see while placing foes: where sides start, and the named places."""
    return [*starts_of(chart), *(mark.at for mark in chart.landmarks)]


def _cast(draft: EncounterDraft) -> str:
    kinds = Counter(fighter.npc or spoken(fighter.join.like) or fighter.name for fighter in draft.fighters)
    cast = listed(kind if count == 1 else f"{kind} × {count}" for kind, count in kinds.items())
    return plain(clip(cast, 200)) or "nobody yet"


def _left_out(stage: Staged) -> Iterator[str]:
    for place, reason in stage.left_out.items():
        yield f"⚠️ **{plain(stage.draft.fighters[place].name)}** is left out. {plain(clip(reason, 300))}"


def _fighter_lines(encounter: Encounter, gm: Caller) -> Iterator[str]:
    """Yield a line for each fighter, by sides, and the kit once under each run that shares it."""
    voice, scene = voice_of(encounter.system), encounter.scene()
    for side in encounter.fight.sides:
        fighters = [fighter for fighter in encounter.fight.present() if fighter.side == side]
        yield f"### {plain(side)} · {counted(len(fighters), 'fighter')}"
        kits = [voice.introduce(scene, fighter, exact=True) for fighter in fighters]
        for fighter, kit, next_kit in zip(fighters, kits, [*kits[1:], ""], strict=True):
            notes = [_where(encounter, fighter), board.state_of(encounter, fighter, gm)]
            if fighter.owner:
                notes.append("you run it")
            yield f"**{plain(fighter.name)}** {' · '.join(filter(None, notes))}"
            if kit != next_kit:
                yield f"↳ {kit}"


def _where(encounter: Encounter, fighter: Fighter) -> str:
    if encounter.fight.terms.ground.map:
        return f"at {field.grid(encounter.scene()).name(square_at(fighter.at))}"
    return f"at {number(round(fighter.at.x))}, {number(round(fighter.at.y))}"
