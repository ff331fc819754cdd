"""What ten times the fighters, the log or the characters does to the CPU for one action or look-up."""

from statistics import median

from sqlalchemy import select

from bot.store.connection.database import Database, Write
from bot.store.schema import characters
from tests.benchmarks.rig import PICTURELESS, Figure, milliseconds, prompted, rigged

_ADD = characters.insert()


async def scale(quick):
    async with rigged(PICTURELESS) as rig:
        gm, *_ = await rig.players(1)
        gm.gm = True
        samples = 3 if quick else 9
        few, many = [await _fighters(rig, gm, count, samples) for count in (10, 10, 100)][1:]
        yield _figure("CPU per fighter's action, 100 fighters", many, "10", few)

        rounds = 10 if quick else 50
        await _muster(gm, 2)
        early = await _log(rig, gm, rounds, samples)
        late = await _log(rig, gm, 9 * rounds, samples)
        for what, short, long in zip(("a round", "a round's Details"), early, late, strict=True):
            yield _figure(f"CPU for {what}, after {10 * rounds} rounds", long, f"{rounds}", short)
        await gm.answered(gm.slash("encounter end"))

        stored = 200 if quick else 2000
        await gm.answered(gm.slash("character create", name="Brunna", template="dwarf"))
        few = await _characters(rig, gm, range(1, stored), samples)
        many = await _characters(rig, gm, range(stored, 10 * stored), samples)
        yield _figure(f"CPU for `/character show`, {10 * stored:,} in the campaign", many, f"{stored:,}", few)


async def _muster(gm, count):
    """Begin a fight of `count` fighters. The GM runs one of them, or both of two."""
    await gm.answered(gm.slash("encounter start", distance=5))
    await gm.answered(gm.slash("encounter join", character="dwarf"))
    if count > 2:
        await gm.answered(gm.slash("encounter add", like="dwarf", count=count // 2 - 1, side="party"))
        await gm.answered(gm.slash("encounter add", like="gray-elf", count=count // 2))
    else:
        await gm.answered(gm.slash("encounter join", character="gray-elf", side="foes"))
    await gm.advance(gm.slash("encounter begin"))


async def _fighters(rig, gm, count, samples):
    costs = []
    for _ in range(samples):
        await _muster(gm, count)
        costs.append(await rig.cpu_for(gm.answered(gm.slash("attack"))) / count)
        await gm.answered(gm.slash("encounter end"))
    return median(costs)


async def _log(rig, gm, rounds, samples):
    async def play(count):
        for _ in range(count):
            await prompted(gm, gm.slash("act", what="rest", **{"as": "dwarf, gray-elf"}))

    async def look():
        for _ in range(10):
            await gm.answered(gm.click("Details"))

    await play(max(0, rounds - 3 * samples))
    round_ = median([await rig.cpu_for(play(3)) / 3 for _ in range(samples)])
    return round_, median([await rig.cpu_for(look()) / 10 for _ in range(samples)])


async def _characters(rig, gm, owners, samples):
    async def look():
        for _ in range(10):
            exchange = await gm.answered(gm.slash("character show"))
            assert "Brunna" in str(exchange.answers[0]["embeds"])

    database = Database(rig.host.environment["LANISTA_DATABASE_URL"])
    model = (await database.read(select(characters).limit(1)))[0]._asdict()
    await database.write(*(Write(_ADD, model | {"id": n, "owner_id": 1000 + n}) for n in owners))
    await database.close()
    return median([await rig.cpu_for(look()) / 10 for _ in range(samples)])


def _figure(what, large, size, small):
    ratio = large / small
    return Figure(what, milliseconds(large), f"{size}: {milliseconds(small)}", ratio, "≤ 2 ×", ratio <= 2)
