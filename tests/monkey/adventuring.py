"""Carry an adventure forward, since presses at random would seldom get a party past its first scene."""

from tests.monkey import acts
from tests.monkey.limits import controls_in

_LEADING_ON = ("adventure-vote", "adventure-begin", "adventure-fight")


async def live_run(monkey):
    return await monkey.stage.bot.adventures.store.live_in(monkey.gm.channel)


async def go_on(monkey):
    """Start an adventure, take a turn in its fight, or have its party vote at once."""
    rng, people = monkey.rng, {person.user: person for person in (monkey.gm, *monkey.players)}
    run, encounter = await live_run(monkey), await monkey.fight()
    if encounter and (rng.random() < 0.15 or not encounter.setup.adventure):
        await monkey.run(monkey.gm, "encounter end")
    elif encounter:
        for fighter in encounter.fight.awaited() if monkey.gm.prompt else ():
            message = monkey.gm.prompt
            await monkey.do(
                monkey.use(people.get(fighter.owner, monkey.gm), message, controls_in(message)[0])
            )
    elif run is None:
        first, *friends = rng.sample(monkey.players, rng.randint(1, len(monkey.players)))
        await monkey.do(await monkey.command("adventure start", first))
        for friend in friends:
            await monkey.run(friend, "adventure join")
    elif (message := _newest_scene(monkey, run)) is None or rng.random() < 0.1:
        await monkey.run(rng.choice(monkey.players), "adventure status")
    else:
        party = [people[fighter.owner] for fighter in run.stage().party()] or [rng.choice(monkey.players)]
        controls = controls_in(message) if rng.random() < 0.3 else _leading_on(message, run)
        await monkey.do(*[monkey.use(person, message, rng.choice(controls)) for person in party])


async def audit(monkey):
    """With no fight in the way, a party that agrees must move on, and the GM must be able to end it."""
    faults = monkey.stage.faults
    if await live_run(monkey):
        await monkey.run(monkey.gm, "adventure status")
    if (before := await live_run(monkey)) and not await monkey.fight():
        people = {person.user: person for person in (monkey.gm, *monkey.players)}
        party, message = before.stage().party(), _newest_scene(monkey, before)
        answers = [
            (await monkey.do(acts.press(people[fighter.owner], message, _leading_on(message, before)[0])))[0]
            for fighter in party
        ]
        after = await live_run(monkey)
        if party and after and after.progress.step == before.progress.step:
            faults.add("A party cannot move its adventure on", answers[-1].text)
    if await live_run(monkey):
        (question,) = (await monkey.run(monkey.gm, "adventure end")).messages
        (answer,) = await monkey.do(acts.press(monkey.gm, question, controls_in(question)[0]))
        if await live_run(monkey) or await monkey.fight():
            faults.add("The GM cannot end an adventure", answer.text)


def _newest_scene(monkey, run):
    return next((message for message in reversed(monkey.gm.seen) if _leading_on(message, run)), None)


def _leading_on(message, run):
    starts = tuple(f"{action}:{run.id}" for action in _LEADING_ON)
    return [control for control in controls_in(message) if control.get("custom_id", "").startswith(starts)]
