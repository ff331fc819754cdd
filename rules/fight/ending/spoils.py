"""What a won fight leaves: loot and prisoners. All of it is house.

The dice follow from the fight's seed, so a fight leaves the same spoils however often it is asked.
"""

from collections import Counter
from random import Random
from typing import Any, Literal

from msgspec import Struct

from rules import goods
from rules.dice.game_dice import Dice
from rules.fight.state import DEAD, FLED, Fight, Fighter
from rules.fight.system import AnySystem
from rules.goods import Bundle, catalogue
from rules.sheets.sheet import MOST, Count, Sheet
from rules.tables import Tables

_COINS = "coins"


class Prisoner(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A beaten foe. `ransom` is what its friends will pay, which may be nothing.

    Its `answer` to questioning is nothing, a word on its `ally`, a `hoard` of so many coins, or for the GM
    to give. It has been `questioned` once that is known, and is `unwanted` once no ransom has come.
    """

    id: str
    name: str
    ransom: Count = 0
    answer: Literal["nothing", "ally", "hoard", "gm"] = "nothing"
    ally: str = ""
    hoard: Count = 0
    questioned: bool = False
    unwanted: bool = False


class _Values(Struct):
    ransom_paid: float
    ransom_least: float
    ransom_purses: float
    prisoner_talks: float
    prisoner_hoard: float


def victors(fight: Fight[Fighter]) -> list[Fighter]:
    """Return the players' lasting characters on the winning side. Copies of them earn nothing."""
    winner = fight.outcome and fight.outcome.winner
    return [f for f in fight.present() if f.side == winner and f.is_lasting]


def beaten(fight: Fight[Fighter]) -> list[Fighter]:
    """Return the foes left in the victors' hands: none that fled or was never found, and no player's."""
    return beaten_by(fight, {victor.side for victor in victors(fight)})


def beaten_by(fight: Fight[Fighter], sides: set[str]) -> list[Fighter]:
    foes = (f for f in fight.present() if sides and f.side not in sides and not f.is_players)
    return [foe for foe in foes if foe.is_out and foe.gone != FLED and not (foe.hidden or foe.is_stranger)]


def captives(system: AnySystem, fight: Fight[Fighter]) -> list[Fighter]:
    """Return the beaten who will live, and can speak."""
    living = (foe for foe in beaten(fight) if foe.down not in (DEAD, *system.past_saving))
    return [foe for foe in living if not foe.sheet.nature.beast]


def loot(system: AnySystem, tables: Tables[Any], fight: Fight[Fighter]) -> Bundle:
    """Return all that the beaten foes leave."""
    return sum((loot_of(system, tables, fight, foe) for foe in beaten(fight)), Bundle())


def loot_of(system: AnySystem, tables: Tables[Any], fight: Fight[Fighter], foe: Fighter) -> Bundle:
    """Return what a foe still carried at the end, and its template's loot."""
    dice, found = _dice(fight, foe, "loot"), unbroken(system, tables, foe.sheet)
    for name, notation in _loot_table(tables, foe).items():
        count = _count(dice, notation)
        ware = catalogue.called(tables, name)
        found += Bundle(count) if name == _COINS else Bundle(goods={ware.name if ware else name: count})
    return found


def unbroken(system: AnySystem, tables: Tables[Any], sheet: Sheet) -> Bundle:
    """Return all that a sheet owns, less its broken weapons."""
    owned, broken = goods.carried(system, tables, sheet), Counter(system.broken(sheet))
    weapons = (ware for ware in tables.wares.values() if ware.kind == "weapon")
    whole = Counter(owned.goods) - Counter({ware.name: broken[ware.key] for ware in weapons})
    return Bundle(owned.coins, dict(whole))


def prisoners(system: AnySystem, tables: Tables[Any], fight: Fight[Fighter]) -> list[Prisoner]:
    """Return the captives, with what each would tell and fetch."""
    return [_prisoner(system, tables, foe, _dice(fight, foe, "prisoner")) for foe in captives(system, fight)]


def _prisoner(system: AnySystem, tables: Tables[Any], foe: Fighter, dice: Dice) -> Prisoner:
    value = tables.numbers_as(_Values)
    purse = _loot_table(tables, foe).get(_COINS, "0")
    price = min(MOST, max(0, int(value.ransom_least + value.ransom_purses * _count(dice, purse))))
    ransom = price if dice.face("ransom", 6) >= value.ransom_paid else 0
    known: dict[str, Any] = {"id": foe.id, "name": foe.name, "ransom": ransom}
    if foe.character is not None:
        return Prisoner(**known, answer="gm")
    talk = dice.face("questioning", 6)
    if talk >= value.prisoner_hoard and (hoard := _count(dice, purse)):
        return Prisoner(**known, answer="hoard", hoard=hoard)
    if talk >= value.prisoner_talks and (allies := _allies(system, foe)):
        return Prisoner(**known, answer="ally", ally=allies[dice.face("ally", len(allies)) - 1])
    return Prisoner(**known)


def _allies(system: AnySystem, foe: Fighter) -> list[str]:
    """Return the others of a foe's bands, among those that ship: a campaign's own are the GM's secret."""
    shipped = system.tables.foes
    bands = set(shipped[foe.like].band) if foe.like in shipped else set()
    return [key for key, row in shipped.items() if key != foe.like and bands.intersection(row.band)]


def _loot_table(tables: Tables[Any], foe: Fighter) -> dict[str, str]:
    template = tables.templates.get(foe.like)
    return {name: dice for name, dice in template.loot.items() if dice} if template else {}


def _count(dice: Dice, notation: str) -> int:
    return min(MOST, max(0, int(dice.roll("loot", notation).total)))


def _dice(fight: Fight[Fighter], foe: Fighter, purpose: str) -> Dice:
    return Dice(Random(f"{fight.terms.seed}:{purpose}:{foe.id}"))
