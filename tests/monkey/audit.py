"""What must hold after a sitting: fights and adventures move on and end, and what is stored reads back."""

from dataclasses import replace

from sqlalchemy import select

from bot.store.schema import encounters
from tests.monkey import acts, adventuring
from tests.monkey.limits import BUTTON, controls_in


async def run(monkey):
    await monkey.stage.restart()  # So that everything comes from the database, and nothing from a cache.
    await _move_the_fight_on(monkey)
    await _end_the_fight(monkey)
    await adventuring.audit(monkey)
    await _read_the_fights(monkey)
    await _move_the_campaign(monkey)
    await _move_the_characters(monkey)


async def _move_the_fight_on(monkey):
    before = await monkey.fight()
    if before is None or not before.fight.awaited():
        return
    answer = await monkey.run(monkey.gm, "encounter next", skip=True)
    if answer.outcome != "done":
        monkey.stage.faults.add("The GM cannot move a fight on", answer.text)


async def _end_the_fight(monkey):
    before = await monkey.fight()
    answer = await _confirmed(monkey, monkey.gm, "encounter end")
    if (after := await monkey.fight()) and after.id == before.id:
        monkey.stage.faults.add("The GM cannot end a fight", answer.text)


async def _read_the_fights(monkey):
    bot, here = monkey.stage.bot, encounters.c.channel_id == monkey.gm.channel
    for (key,) in await bot.database.read(select(encounters.c.id).where(here)):
        encounter = await bot.encounters.store.by_id(key)
        entries = await bot.encounters.store.entries(encounter, 1, encounter.revision)
        if len(entries) != encounter.revision:
            monkey.stage.faults.add("A fight's log has gaps", f"{len(entries)} of {encounter.revision}")


async def _move_the_campaign(monkey):
    host = _on_a_new_server(monkey)
    if files := (await _required(monkey, monkey.gm, "campaign export")).files:
        await _required(monkey, host, "campaign import", file=files[0])
        if (await _required(monkey, host, "campaign export")).files != files:
            monkey.stage.faults.add("A campaign changes when it is exported and imported")


async def _move_the_characters(monkey):
    """Each player's active character goes out and comes back in, where the same homebrew applies."""
    for player in monkey.players:
        await _required(monkey, player, "privacy export")
        exported = await monkey.run(player, "character export", format=monkey.rng.choice(["json", "csv"]))
        for file in exported.files:
            # As a GM, since a campaign may keep imports from its players.
            await _required(monkey, replace(player, gm=True), "character import", file=file)


def _on_a_new_server(monkey):
    return replace(monkey.gm, guild=monkey.gm.guild + 10 * monkey.steps, channel=1000 + monkey.steps)


async def _required(monkey, person, command, **values):
    answer = await _confirmed(monkey, person, command, **values)
    if answer.outcome != "done":
        monkey.stage.faults.add(f"/{command} fails in an audit", answer.text)
    return answer


async def _confirmed(monkey, person, command, **values):
    answer = await monkey.run(person, command, **values)
    for message in answer.messages:
        for control in controls_in(message):
            if control["type"] == BUTTON and control.get("label") == "Confirm":
                return (await monkey.do(acts.press(person, message, control)))[0]
    return answer
