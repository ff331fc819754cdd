"""Throw pools of dice, and remember what each die did."""

from collections.abc import Callable, Collection

from msgspec import Struct

from rules.dice.pools import Pool

Draw = Callable[[int, range], list[int]]
"""Return what some number of dice with these faces show."""


class ThrownPool(Struct, gc=False):
    """Every die thrown for a pool, in order. The other fields hold places in `faces`."""

    pool: Pool
    faces: list[int]
    rerolled: Collection[int] = ()
    exploded: Collection[int] = ()
    dropped: Collection[int] = ()


class Thrower(Struct, gc=False):
    """`spare` is how many dice are left for rerolls and explosions. Below zero, dice stand as they fall."""

    draw: Draw
    spare: int
    handfuls: list[ThrownPool]
    compared: tuple[int, int] | None = None

    def throw(self, pool: Pool) -> int:
        faces = self.draw(pool.count, pool.faces)
        handful = self._follow(pool, faces) if pool.rerolls or pool.explodes else ThrownPool(pool, faces)
        self.handfuls.append(handful)
        faces = handful.faces
        if pool.cuts or handful.rerolled:
            standing = sorted(range(len(faces)), key=faces.__getitem__)
            if handful.rerolled:
                standing = [place for place in standing if place not in handful.rerolled]
            low, high = pool.kept(len(standing))
            handful.dropped = {*standing[:low], *standing[high:]}
            faces = [faces[place] for place in standing[low:high]]
        return sum(map(pool.worth, faces) if pool.bounds or pool.counts else faces)

    def _follow(self, pool: Pool, first: list[int]) -> ThrownPool:
        """Put each reroll and extra die after the die that caused it."""
        faces: list[int] = []
        rerolled: set[int] = set()
        exploded: set[int] = set()
        for face in first:
            faces.append(face)
            while self.spare >= 0:
                place = len(faces) - 1
                may_reroll = not (pool.rerolls_once and place - 1 in rerolled)
                if may_reroll and faces[place] in (pool.rerolls or ()):
                    rerolled.add(place)
                elif faces[place] in (pool.explodes or ()):
                    exploded.add(place)
                else:
                    break
                self.spare -= 1
                faces += self.draw(1, pool.faces)
        return ThrownPool(pool, faces, rerolled, exploded)
