"""A campaign's NPCs: making, changing and deleting them, and who may know of which."""

from collections.abc import Sequence
from secrets import randbits

from msgspec.structs import replace

from bot.campaigns.manager import Campaigns
from bot.characters.manager import Characters
from bot.characters.sheet_changes import SheetChange, is_dead, rewriting, why_down
from bot.model.campaign import Campaign
from bot.model.character import NO_OWNER, Character, folded
from bot.model.encounter import Caller
from bot.model.npc import MOST_NPCS, Npc, NpcCopy, Profile, labels, pick
from bot.model.request import Request
from bot.store import npcs as store
from bot.store.connection.database import Database, Write
from rules import names
from rules.fight.audience import Audience
from rules.fight.intents import Heal
from rules.fight.staging import scenarios
from rules.refusal import Refusal
from rules.sheets import fields, paths
from rules.sheets.sheet import Sheet

NONE_YET = "This campaign has no NPCs yet. Make one with /npc create."
NONE_MET = "You have met nobody yet. Those whom you see in a fight, or hear speak, will be in /npc list."
OWN_FIELDS = {
    "about": "about: a line that the players may read",
    "portrait": "portrait: the link to a picture",
    "notes": "notes: for GMs alone",
    "met": "met: whether the players know of them",
}
"""What can be set besides the fields of the sheet, with the names to suggest them by."""

_ALL_WOUNDS = 1_000_000


class Npcs:
    def __init__(self, database: Database, campaigns: Campaigns, characters: Characters) -> None:
        self._database = database
        self._campaigns = campaigns
        self._characters = characters

    async def all_in(self, campaign: Campaign) -> list[Npc]:
        """Return a campaign's NPCs by name, for a GM's eyes."""
        found = await self._characters.all_in(campaign, NO_OWNER)
        return await store.with_profiles(self._database, campaign, found) if found else []

    async def known_to(self, campaign: Campaign, caller: Caller) -> list[Npc]:
        """Return the NPCs that a person may know of. A player's have been met, and have no notes or sheet."""
        found = await self.all_in(campaign)
        return found if caller.is_gm else [_as_met(npc) for npc in found if npc.met]

    async def count(self, campaign: Campaign) -> int:
        return await store.count(self._database, campaign)

    async def find(self, campaign: Campaign, caller: Caller, typed: str) -> Npc:
        known = await self.known_to(campaign, caller)
        if not known:
            raise Refusal(NONE_YET if caller.is_gm else NONE_MET)
        return pick(known, typed, "NPC" if caller.is_gm else "NPC that you have met")

    async def by_id(self, campaign: Campaign, caller: Caller, npc_id: int) -> Npc:
        """Return the NPC that a button is for, if the caller may still know of it."""
        for npc in await self.known_to(campaign, caller):
            if npc.id == npc_id:
                return npc
        raise Refusal("That NPC is no longer on your list. See /npc list.")

    async def create(self, campaign: Campaign, name: str, like: str | None) -> tuple[Npc, str]:
        """Make an NPC from a copy of the sheet that `like` names. Return it, and that sheet's name."""
        async with self._campaigns.changing(campaign.guild_id) as server:
            campaign = server.campaign(campaign.id)
            others, name = await self.all_in(campaign), fields.as_name(name)
            _check_free(others, name)
            if len(others) >= MOST_NPCS:
                raise Refusal(f"A campaign can have {MOST_NPCS} NPCs. Make room with /npc delete.")
            model = _model(campaign, others, like)
            bare = replace(model, name=name, notes="", portrait="")
            sheet = fields.checked(campaign.system, campaign.tables, bare)
            npc = _new(campaign, NpcCopy(sheet, Profile(portrait=model.portrait, notes=model.notes)))
            await self._campaigns.commit(*store.adding(campaign, npc))
        return npc, model.name

    async def change(self, request: Request, campaign: Campaign, npc: Npc, typed: str, value: str) -> Npc:
        """Set one of `OWN_FIELDS` or a field of the sheet, and return the NPC as it then is."""
        field = field_meant(npc, typed)
        if field == "met":
            if (met := names.yes_or_no(value)) is None:
                raise Refusal("Give yes or no as the value.")
            await self._database.write(store.meeting(npc.id) if met else store.forgetting(npc.id))
        elif field in OWN_FIELDS:
            async with self._campaigns.changing(campaign.guild_id):
                profile = (await self.by_id(campaign, request.caller, npc.id)).profile
                profile = replace(profile, **{field: profile_text(field, value)})
                await self._campaigns.commit(store.describing(npc.id, profile))
        else:
            if field == "name":
                others = [other for other in await self.all_in(campaign) if other.id != npc.id]
                _check_free(others, fields.as_name(value))
            edit = rewriting(lambda c: fields.assign(c.system, c.tables, c.sheet, typed, value))
            await self._quietly(request, campaign, npc, edit)
        return await self.by_id(campaign, request.caller, npc.id)

    async def heal(self, request: Request, campaign: Campaign, npc: Npc) -> Npc:
        """Mend all of an NPC's wounds, even mortal ones where the game allows."""
        require_free(npc)
        await self._quietly(request, campaign, npc, lambda _: Heal(amount=_ALL_WOUNDS))
        healed = await self.by_id(campaign, request.caller, npc.id)
        if is_dead(healed.character):
            raise Refusal(
                f"Healing does not raise the dead in {campaign.system.name}. "
                f"To bring {npc.name} back, take the harm off the sheet with /npc set."
            )
        return healed

    async def meet(self, npc_id: int) -> None:
        await self._database.write(store.meeting(npc_id))

    async def delete(self, npc: Npc, *also: Write) -> None:
        require_free(npc)
        await self._database.write(*also, *store.deleting(npc))

    async def recruit(self, campaign: Campaign, like: str) -> Character | None:
        """Return the NPC that a GM means by `like`, if it can fight. None means a foe of the tables."""
        npc = npc_named(campaign, await self.all_in(campaign), like)
        if npc is None:
            return None
        require_ready(npc)
        return npc.character

    async def _quietly(self, request: Request, campaign: Campaign, npc: Npc, change: SheetChange) -> None:
        await self._characters.apply(request, campaign, [npc.character], change, audience=Audience.GM)


def replacing_npcs(
    campaign: Campaign, old: Sequence[Npc], copies: Sequence[NpcCopy]
) -> tuple[list[Character], list[Write]]:
    """Return the NPCs of a file, and the writes that give a campaign just those. Namesakes keep their ids."""
    known = {folded(npc.name): npc.character for npc in old}
    new = [_new(campaign, copy, known.get(copy.key)) for copy in copies]
    return [npc.character for npc in new], [
        *(write for npc in old for write in store.deleting(npc)),
        *(write for npc in new for write in store.adding(campaign, npc)),
    ]


def _new(campaign: Campaign, copy: NpcCopy, was: Character | None = None) -> Npc:
    key, revision = (was.id, was.revision + 1) if was else (randbits(62), 0)
    character = Character(key, NO_OWNER, campaign.id, campaign.system, campaign.tables, copy.sheet, revision)
    return Npc(character, copy.profile, copy.met)


def require_free(npc: Npc) -> None:
    """Refuse an NPC that a fight has claimed."""
    if npc.character.claimed_by:
        raise Refusal(
            f"{npc.name} is already in a fight. "
            "End it first, or take them out of it with /gm set field:removed. /npc show says where it is."
        )


def require_ready(npc: Npc) -> None:
    """Refuse an NPC that cannot join a fight now."""
    require_free(npc)
    if down := why_down(npc.character):
        raise Refusal(f"{npc.name} is {names.spoken(down)}. To undo that, use /npc show and press Heal.")


def field_meant(npc: Npc, typed: str) -> str:
    """Return the one of `OWN_FIELDS`, or the path on the sheet, that `typed` means."""
    character, field = npc.character, names.slug(typed)
    if field in OWN_FIELDS:
        return field
    return fields.find(character.system, character.tables, character.sheet, typed).path


def profile_text(field: str, typed: str) -> str:
    """Return what to store in a field of a profile, or refuse it."""
    if typed.strip() == fields.CLEAR:
        return ""
    text: str = paths.read(paths.locate(Profile, field), names.visible(typed) if field == "about" else typed)
    if field == "portrait":
        fields.check_portrait(text)
    return text


def recruit_names(npcs: Sequence[Npc]) -> dict[str, str]:
    """Name NPCs by id, so that they stand out among the foes of the tables."""
    return {key: f"{name} (NPC)" for key, name in labels(npcs).items()}


def npc_named(campaign: Campaign, npcs: Sequence[Npc], like: str) -> Npc | None:
    """Return the NPC that `like` means, or None for a row of the tables. A row's very id means the row."""
    templates = scenarios.template_names(campaign.tables)
    if like in templates or not npcs:
        return None
    namesake = next((str(npc.id) for npc in npcs if folded(npc.name) == folded(like)), None)
    key = namesake or names.pick(like, recruit_names(npcs) | templates, "NPC, character or foe")
    return next((npc for npc in npcs if str(npc.id) == key), None)


def _model(campaign: Campaign, npcs: Sequence[Npc], like: str | None) -> Sheet:
    """Return the sheet to copy: by default, the game's first ready-made character."""
    if like and (npc := npc_named(campaign, npcs, like)):
        return npc.character.sheet
    tables = campaign.tables
    key = scenarios.template_id(tables, like) if like else next(iter(tables.characters or tables.templates))
    sheet: Sheet = tables.templates[key].sheet
    return sheet


def _check_free(others: Sequence[Npc], name: str) -> None:
    if any(folded(other.name) == folded(name) for other in others):
        raise Refusal(f"This campaign already has an NPC called {name}. Choose another name.")


def _as_met(npc: Npc) -> Npc:
    known = npc.character
    blank = known.system.sheet_type(name=npc.name)
    character = Character(npc.id, NO_OWNER, known.campaign_id, known.system, known.system.tables, blank)
    return Npc(character, replace(npc.profile, notes=""), met=True)
