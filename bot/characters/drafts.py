"""Unfinished changes to a character, stored between one tap and the next."""

from typing import Any, ClassVar, Self

from msgspec import Struct, field

from bot.model.campaign import DAY, Campaign
from bot.model.request import Request
from bot.store import pending
from bot.store.connection.database import Database, Write
from rules.fight.system import Question
from rules.refusal import Refusal

_MOST_LISTS = 4
_MOST_IN_A_LIST = 25


class Draft(Struct, kw_only=True):
    """An unfinished change. It is stored for a day under the `id` of the interaction that began it."""

    kind: ClassVar[str]
    way_back: ClassVar[str]

    id: int
    user_id: int
    campaign_id: int
    system: str

    @classmethod
    async def load(cls, database: Database, key: str, campaign: Campaign, user_id: int) -> Self:
        draft = await pending.get(database, int(key), cls.kind, cls)
        wanted = (user_id, campaign.id, campaign.system.id)
        if draft is None or (draft.user_id, draft.campaign_id, draft.system) != wanted:
            raise cls._gone()
        return draft

    async def save(self, database: Database, campaign: Campaign) -> None:
        await pending.put(
            database, self.id, self.kind, self, user_id=self.user_id, guild_id=campaign.guild_id, seconds=DAY
        )

    def spending(self) -> Write:
        """Return the write that uses a draft up, so that a second tap on Confirm is refused."""
        return pending.spend(self.id, self._gone())

    @classmethod
    def _gone(cls) -> Refusal:
        return Refusal(f"That is done already, or has lapsed. To start again, {cls.way_back}.")


class Creation(Draft, kw_only=True):
    kind = "character-creation"
    way_back = "use /character create"

    name: str
    answers: dict[str, str] = field(default_factory=dict)


class Advancement(Draft, kw_only=True):
    kind = "character-advance"
    way_back = "press Advance on the sheet"

    character_id: int
    what: str = ""
    how: tuple[str, ...] = ()


class Replacement(Struct):
    """An import that waits for Confirm, and would turn a character's fields from `before` into `after`."""

    character_id: int
    before: dict[str, str]
    after: dict[str, str]


def common_fields(request: Request, campaign: Campaign) -> dict[str, Any]:
    """Return the fields that every draft has."""
    user_id = request.caller.user_id
    return {"id": request.id, "user_id": user_id, "campaign_id": campaign.id, "system": campaign.system.id}


def split(questions: list[Question]) -> tuple[list[Question], list[Question]]:
    """Return the questions that fit in drop-down lists on one message, and those left for a form."""
    short = [question for question in questions if 0 < len(question.choices or ()) <= _MOST_IN_A_LIST]
    return short[:_MOST_LISTS], [question for question in questions if question not in short[:_MOST_LISTS]]
