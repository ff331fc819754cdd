"""What a party does with a prisoner. Each fate changes the list of those `held` in place."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.campaigns.party.deals import Deal
from bot.model.party import MOST_PRISONERS, THE_PARTY, Holder
from rules.fight.ending.spoils import Prisoner
from rules.goods import Bundle
from rules.refusal import Refusal

EVERYONE = "all"

Fate = Callable[[Deal, list[Prisoner], Prisoner], None]


def question(deal: Deal, held: list[Prisoner], prisoner: Prisoner) -> None:
    deal.move(Holder(prisoner.name), THE_PARTY, Bundle(prisoner.hoard))
    held[held.index(prisoner)] = replace(prisoner, questioned=True)


def ransom(deal: Deal, held: list[Prisoner], prisoner: Prisoner) -> None:
    if prisoner.ransom:
        deal.move(Holder(f"the friends of {prisoner.name}"), THE_PARTY, Bundle(prisoner.ransom))
        held.remove(prisoner)
    else:
        held[held.index(prisoner)] = replace(prisoner, unwanted=True)


def keep(deal: Deal, held: list[Prisoner], prisoner: Prisoner) -> None:
    if len(deal.party.prisoners) >= MOST_PRISONERS:
        raise Refusal(f"A party can keep at most {MOST_PRISONERS} prisoners. Free or ransom some first.")
    held.remove(prisoner)
    deal.party.prisoners.append(prisoner)


def free(deal: Deal, held: list[Prisoner], prisoner: Prisoner) -> None:
    held.remove(prisoner)


FATES: dict[str, Fate] = {"question": question, "ransom": ransom, "free": free, "keep": keep}


def open_to(prisoner: Prisoner, *, kept: bool) -> list[str]:
    """Return the fates that a prisoner can still meet."""
    past = {"question": prisoner.questioned, "ransom": prisoner.unwanted, "keep": kept}
    return [fate for fate in FATES if not past.get(fate)]


def judge(deal: Deal, held: list[Prisoner], fate: str, who: str) -> list[Prisoner]:
    """Give a fate to the prisoner whose id is `who`, or to everyone, and return them as they were."""
    kept = held is deal.party.prisoners
    meant = [p for p in held if who in (p.id, EVERYONE) and fate in open_to(p, kept=kept)]
    if not meant:
        raise Refusal("Someone has just seen to that. Press Prisoners again to see who is left.")
    for prisoner in meant:
        FATES[fate](deal, held, prisoner)
    return meant
