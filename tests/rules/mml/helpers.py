from functools import partial

from rules.intents import Attack, Command, Pass
from rules.mml import injury
from rules.registry import SYSTEMS
from tests.support import bout
from tests.support.dice import scripted

MML = SYSTEMS["mml"]
melee = partial(bout.Bout, MML)
variant = partial(bout.variant, MML)


def duel(west="dwarf", east="gray-elf", **options):
    return melee([west], [east], **options)


def play_round(fight, actions=None, **script):
    """Have everyone declare, passing unless `actions` says otherwise. Initiative dice are 1 by default."""
    awaited = [fighter.id for fighter in fight.fight.awaited()]
    script.setdefault("initiative", [1] * len(awaited))
    commands = [Command((actions or {}).get(actor, Pass()), actor) for actor in awaited]
    return fight.play(*commands, dice=scripted(**script))


def dwarf_attacks(fight, **script):
    return play_round(fight, {"dwarf": Attack()}, **script)


def hurt(fight, who, part, amount, **script):
    return fight.call(injury.wound, fight[who], part, amount, dice=scripted(**script))
