"""`/gm`: the GM's word, on fighters in the channel's fight or on stored characters."""

from collections.abc import Mapping

from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, Lanista
from bot.encounters import plans
from bot.model.campaign import Campaign
from bot.model.encounter import Caller, Encounter
from cogs.common import sheets
from cogs.common.characters import lasting
from cogs.common.context import caller_of, campaign_of, place_of
from cogs.common.errors import guarded
from cogs.common.fights import grave_rulings, group_checks
from cogs.common.fights.drafts import drafting, in_draft
from cogs.common.options import Autocomplete, Choices, Text, in_campaign, in_fight, with_groups
from cogs.common.replies import acknowledge
from rules import names
from rules.fight import targets
from rules.fight.changes import fighter_changes
from rules.fight.intents import Award, Check, Damage, Heal, Set
from rules.fight.state import Fighter
from rules.refusal import Refusal
from rules.sheets import fields

Amount = app_commands.Range[int, 1, 10_000]
Ruling = Damage | Heal | Award | Set
_WHO = "A name, a list, a group, a side, or everyone"
_QUIET = "Tell nobody"


def _first_named(interaction: Interaction, encounter: Encounter, caller: Caller) -> Fighter:
    plans.require_gm(encounter, caller)
    seen = encounter.seen_by(caller)
    found = targets.find(seen, targets.by_name(seen, interaction.namespace.who or "everyone"))
    if not found:
        raise Refusal("Nobody has joined yet.")
    return found[0]


def _fighters(interaction: Interaction, encounter: Encounter, caller: Caller) -> dict[str, str]:
    plans.require_gm(encounter, caller)
    return with_groups(encounter.seen_by(caller)) | {side: side for side in encounter.fight.sides}


async def offered_who(interaction: Interaction, typed: str) -> Choices:
    return await in_fight(_fighters)(interaction, typed) or await sheets.offered_characters(
        interaction, typed
    )


def suggested_to_gm(command: str, option: str) -> Autocomplete:
    """Autocomplete an option whose values the game decides, from the sheet of one whom `who` names."""

    def inside(interaction: Interaction, encounter: Encounter, caller: Caller) -> Mapping[str, str]:
        sheet = _first_named(interaction, encounter, caller).sheet
        return encounter.system.suggest(encounter.tables, sheet, command, option)

    async def outside(interaction: Interaction, campaign: Campaign, caller: Caller) -> Mapping[str, str]:
        named = await sheets.meant_by(interaction, campaign, caller, interaction.namespace.who or "everyone")
        return named[0].system.suggest(named[0].tables, named[0].sheet, command, option) if named else {}

    return in_fight(inside, in_campaign(outside))


offered_parts = suggested_to_gm("damage", "part")


def _fields(interaction: Interaction, encounter: Encounter, caller: Caller) -> Mapping[str, str]:
    sheet = _first_named(interaction, encounter, caller).sheet
    return {field: field for field in fighter_changes.FIGHTER_FIELDS} | fields.names(
        encounter.system, encounter.tables, sheet
    )


def _values(interaction: Interaction, encounter: Encounter, caller: Caller) -> Mapping[str, str]:
    fighter = _first_named(interaction, encounter, caller)
    return fighter_changes.values_of(
        encounter.system, encounter.scene(), fighter, interaction.namespace.field or ""
    )


offered_fields = in_fight(_fields, lasting.offered_fields)
offered_values = in_fight(_values, lasting.offered_values)


class Gm(commands.GroupCog, name="gm", description="The GM's word"):
    @app_commands.command()
    @app_commands.describe(
        who=_WHO,
        amount="How much. With a roll, it is added",
        part="Where: rolled if the game needs it",
        quiet=_QUIET,
        roll="Dice, rolled for each one: 3d6",
        type="What kind of damage, such as fire",
        armour="Whether armour counts. By default it does if you give a type",
    )
    @app_commands.autocomplete(who=offered_who, part=offered_parts, type=suggested_to_gm("damage", "type"))
    @guarded
    async def damage(
        self,
        interaction: Interaction,
        who: Text,
        amount: Amount | None = None,
        part: Text | None = None,
        quiet: bool = False,
        roll: app_commands.Range[str, 1, 60] | None = None,
        type: Text | None = None,
        armour: bool | None = None,
    ) -> None:
        """Deal damage, such as a trap's or a fall's."""
        if not (amount or roll):
            raise Refusal("Say how much damage: an amount, or a roll such as 3d6.")
        damage = Damage(amount=amount or 0, part=part, roll=roll, type=type, armour=armour)
        await _rule(interaction, who, damage, quiet=quiet)

    @app_commands.command()
    @app_commands.describe(
        what="A skill, attribute, save or Challenge",
        difficulty="How hard it is",
        who="A name, a list or a side. By default the players in the fight, or else the party",
    )
    @app_commands.autocomplete(
        what=suggested_to_gm("check", "what"),
        difficulty=suggested_to_gm("check", "difficulty"),
        who=offered_who,
    )
    @guarded
    async def ask(
        self, interaction: Interaction, what: Text, difficulty: Text | None = None, who: Text | None = None
    ) -> None:
        """Call for a check from several players."""
        await acknowledge(interaction, private=False)
        check, caller = Check(what=what, difficulty=difficulty), await caller_of(interaction)
        encounter = await interaction.client.encounters.store.live_in(place_of(interaction).channel_id)
        if encounter and who and caller.is_gm and await _means_stored(interaction, encounter, who, check):
            encounter = None
        await group_checks.call_for(interaction, check, who, encounter)

    @app_commands.command()
    @app_commands.describe(
        who=_WHO, amount="How much", part="Where: by default the worst wound", quiet=_QUIET
    )
    @app_commands.autocomplete(who=offered_who, part=offered_parts)
    @guarded
    async def heal(
        self,
        interaction: Interaction,
        who: Text,
        amount: Amount,
        part: Text | None = None,
        quiet: bool = False,
    ) -> None:
        """Take damage away."""
        await _rule(interaction, who, Heal(amount=amount, part=part), quiet=quiet)

    @app_commands.command()
    @app_commands.describe(
        who=_WHO,
        field="Any stat, or condition, tag, modifier, position, controller, hidden, removed or side",
        value="The new value. A minus lifts a condition: -prone",
        duration="Further rounds that a condition, tag or modifier lasts",
        quiet=_QUIET,
        lasts="For a condition or modifier that outlasts a fight: 8h, 3 days, until lifted",
    )
    @app_commands.autocomplete(
        who=in_draft(_fighters, offered_who),
        field=in_draft(_fields, offered_fields),
        value=in_draft(_values, offered_values),
        lasts=lasting.offered_lengths,
    )
    @guarded
    async def set(
        self,
        interaction: Interaction,
        who: Text,
        field: Text,
        value: Text,
        duration: app_commands.Range[int, 0, 10_000] | None = None,
        quiet: bool = False,
        lasts: Text | None = None,
    ) -> None:
        """Change anything about a fighter."""
        if names.fold(field) == "controller" and names.fold(value) in ("me", "gm"):
            value = interaction.user.mention
        work = await drafting(interaction)
        change = await lasting.timed(interaction, Set(field=field, value=value, rounds=duration), lasts)
        if work:
            await work.set(who, change, quiet=quiet)
        else:
            await _rule(interaction, who, change, quiet=quiet)

    @app_commands.command()
    @app_commands.describe(
        who=_WHO, xp="Experience for each", coins="Coins for each", item="An item for each", quiet=_QUIET
    )
    @app_commands.autocomplete(who=offered_who)
    @guarded
    async def award(
        self,
        interaction: Interaction,
        who: Text,
        xp: app_commands.Range[int, 0, 10_000_000] = 0,
        coins: app_commands.Range[int, -10_000_000, 10_000_000] = 0,
        item: app_commands.Range[str, 1, 60] | None = None,
        quiet: bool = False,
    ) -> None:
        """Give experience, coins or an item."""
        if not (xp or coins or item):
            raise Refusal("Say what to award: xp, coins or an item.")
        await _rule(interaction, who, Award(xp=xp, coins=coins, item=item), quiet=quiet)


async def _rule(interaction: Interaction, who: str, intent: Ruling, *, quiet: bool) -> None:
    """Apply the GM's word in the channel's fight, or to stored characters if `who` is not in one."""
    await acknowledge(interaction)
    caller = await caller_of(interaction)
    encounter = await interaction.client.encounters.store.live_in(place_of(interaction).channel_id)
    if encounter and not (caller.is_gm and await _means_stored(interaction, encounter, who, intent)):
        await grave_rulings.rule(interaction, who, intent, quiet=quiet)
    elif not caller.is_gm:
        raise Refusal("Only a GM can do that: someone with the campaign’s GM role, or with Manage Server.")
    elif not isinstance(intent, Set):
        await sheets.adjust_stored(interaction, who, intent, quiet=quiet)
    else:
        await lasting.set_stored(interaction, who, intent, quiet=quiet)


async def _means_stored(
    interaction: Interaction, encounter: Encounter, who: str, intent: Ruling | Check
) -> bool:
    """Return whether a GM means stored characters, though the channel has a fight. Only exact names count."""
    copies = encounter.setup.throwaway and encounter.setup.host != interaction.user.id
    if copies and isinstance(intent, Award):
        return True
    stored = await interaction.client.characters.all_in(await campaign_of(interaction))
    outside = {name for character in stored for name in (str(character.id), names.fold(character.name))}
    if not copies:
        outside -= {names.fold(fighter.name) for fighter in encounter.fight.present()}
    return {names.fold(word) for word in who.split(",")} <= outside


async def setup(bot: Lanista) -> None:
    await bot.add_cog(Gm())
