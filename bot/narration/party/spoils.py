"""Loot as it is taken, and prisoners as they wait and meet their fates."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.campaigns.party import prisoners
from bot.campaigns.party.deals import Deal
from bot.model.encounter import Encounter
from bot.narration.message import BRONZE, Button, Menu, Message
from bot.narration.party.ledger import coins, thing
from bot.narration.text import DESCRIPTION_LIMIT, clip, plain, within_a_message
from rules.fight.ending import spoils
from rules.fight.ending.spoils import Prisoner
from rules.fight.system import AnySystem
from rules.goods import Bundle
from rules.names import listed

KEPT = 0
"""Stands for a fight's id in the controls for the prisoners whom the party keeps."""
_MOST_LISTED = 24


def looted(deal: Deal, fight: Encounter) -> Message:
    found = sum((transfer.bundle for transfer in deal.transfers), Bundle())
    if not found:
        return Message("The beaten have nothing worth taking.")
    money = [f"**{coins(found.coins)}**"] if found.coins else []
    things = [plain(thing(name, count)) for name, count in found.goods.items()]
    embed = discord.Embed(
        title="💰 Loot", description=within_a_message([*money, *things], DESCRIPTION_LIMIT), colour=BRONZE
    )
    embed.set_footer(text=f"It goes to the party, whose purse has {coins(deal.party.coins)}. See /party")
    return Message(embeds=[embed], controls=[*_sharing(deal, fight)])


def _sharing(deal: Deal, fight: Encounter) -> list[Button]:
    """Offer the way to a share. A victor who is not a member has none until they join."""
    buttons = [Button("Party", "party-open")]
    if any(not f.is_dead and f.character not in deal.party.members for f in spoils.victors(fight.fight)):
        buttons.insert(0, Button("Join the party", "party-join-too", style=ButtonStyle.primary))
    elif deal.party.coins >= len(deal.members):
        buttons.insert(0, Button("Split", "loot-split", style=ButtonStyle.primary))
    return buttons


def standing(prisoner: Prisoner) -> str:
    """Name a prisoner, with what has been tried."""
    notes = {"questioned": prisoner.questioned, "nobody will pay": prisoner.unwanted}
    return " · ".join([f"**{plain(prisoner.name)}**", *(note for note, so in notes.items() if so)])


def panel(held: Sequence[Prisoner], fight_id: int, who: str = prisoners.EVERYONE) -> Message:
    """List prisoners, with buttons for the one whose id is `who`, or else for all of them."""
    if not held:
        return Message("No prisoners are left.", controls=[Button("Party", "party")])
    meant = [prisoner for prisoner in held if prisoner.id == who] or held
    several = len(meant) > 1
    who = prisoners.EVERYONE if several else meant[0].id
    embed = discord.Embed(
        title="Prisoners", description=within_a_message([*map(standing, held)]), colour=BRONZE
    )
    embed.set_footer(
        text="Question first: one who is ransomed or freed is gone. Those you keep are on /party"
    )
    message = Message(embeds=[embed])
    if len(held) > 1:
        choices = {prisoners.EVERYONE: "All of them"} | {p.id: p.name for p in held[:_MOST_LISTED]}
        options = [
            discord.SelectOption(label=clip(name, 100), value=key, default=key == who)
            for key, name in choices.items()
        ]
        message.controls.append(Menu("prisoners", (fight_id,), options))
    possible = {fate for prisoner in meant for fate in prisoners.open_to(prisoner, kept=fight_id == KEPT)}
    message.controls += [
        Button(fate.title() + (" all" if several else ""), "prisoner", (fight_id, fate, who))
        for fate in prisoners.FATES
        if fate in possible
    ]
    return message


def judged(system: AnySystem, fate: str, those: Sequence[Prisoner]) -> Message:
    """Tell the channel what came of it."""
    match fate:
        case "question":
            lines = _answers(system, those)
        case "ransom":
            lines = [f"{_named([p])} goes home for a ransom of {coins(p.ransom)}." for p in those if p.ransom]
            if unwanted := [prisoner for prisoner in those if not prisoner.ransom]:
                lines.append(f"Nobody will pay for {_named(unwanted, 'or')}.")
        case "keep":
            lines = [f"The party takes {_named(those)} along, bound. See /party."]
        case _:
            lines = [f"The party lets {_named(those)} go."]
    return Message(within_a_message(lines))


def _answers(system: AnySystem, those: Sequence[Prisoner]) -> list[str]:
    lines = []
    for prisoner in those:
        name, ally = _named([prisoner]), system.tables.foes.get(prisoner.ally)
        if prisoner.answer == "gm":
            lines.append(f"{name} is questioned. The GM has the answers.")
        elif prisoner.answer == "hoard":
            lines.append(f"{name} tells where {coins(prisoner.hoard)} lay hidden. The purse has that now.")
        elif ally:
            lines.append(f"{name} warns of an ally, the **{plain(ally.sheet.name)}**: “{plain(ally.about)}”")
        else:
            lines.append(f"{name} tells you nothing.")
    return lines


def _named(those: Sequence[Prisoner], word: str = "and") -> str:
    return listed((f"**{plain(prisoner.name)}**" for prisoner in those), word)
