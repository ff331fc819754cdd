"""When a side's losses call for a morale check. The check itself is each game's own."""

from rules.fight.state import Fight, Fighter


def losses(fight: Fight[Fighter], side: str) -> int:
    """Return how many of a side have fallen, fled or yielded."""
    return sum(fighter.is_out for fighter in _band(fight, side))


def _band(fight: Fight[Fighter], side: str) -> list[Fighter]:
    """Return a side, without the mounts that it brought."""
    return [f for f in fight.present() if f.side == side and not (f.master or f.is_docile)]


def group_breaks(fight: Fight[Fighter], side: str, checked_at: int = 0) -> bool:
    """Return whether a side must check its morale, given its `losses` when it last did.

    House: a group that no person plays in checks on losing a third and again on losing two thirds.
    One that is mostly cowards checks at every loss.
    """
    band = _band(fight, side)
    lost = losses(fight, side)
    if not checked_at < lost < len(band) or any(f.owner is not None and not f.npc for f in band):
        return False
    if 2 * sum(fighter.sheet.temperament == "coward" for fighter in band) > len(band):
        return True
    return 3 * lost // len(band) > 3 * checked_at // len(band)
