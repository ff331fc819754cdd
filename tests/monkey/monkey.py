"""A GM and four players who do whatever the bot offers them, and some things that it does not."""

import re
from collections import Counter, defaultdict, deque
from itertools import cycle
from random import Random

from discord import AppCommandOptionType, app_commands

from rules.registry import SYSTEMS
from tests.monkey import acts, adventuring, audit, hints
from tests.monkey.limits import BUTTON, LIST, controls_in
from tests.monkey.stage import Person
from tests.wire.player import GUILD

GM, PLAYERS = 10, (11, 12, 13, 14)
STEPS_IN_A_SITTING = 500
SHARE_FOR_ADVENTURES = 0.4
LARGEST_INTEGER = 2**53 - 1  # Discord's own bound.


class Monkey:
    """It plays in sittings, one game after another. `outcomes` counts how each command and control fared."""

    def __init__(self, stage, seed):
        self.stage, self.rng = stage, Random(seed)
        self.steps, self.outcomes = 0, defaultdict(Counter)
        self.commands = {
            command.qualified_name: command
            for command in stage.bot.tree.walk_commands()
            if isinstance(command, app_commands.Command)
        }
        self._files = defaultdict(lambda: deque(maxlen=8))

    async def play(self, steps):
        """Take at least `steps` steps."""
        games = cycle(SYSTEMS)
        while self.steps < steps:
            await self.sitting(next(games), STEPS_IN_A_SITTING)

    async def sitting(self, game, steps):
        """Make characters, take `steps` steps at random, and end with an audit."""
        self.sit_down(game)
        try:
            await self._sit(steps)
            await audit.run(self)
        except Exception as error:
            self.stage.faults.add_error(error)

    def sit_down(self, game):
        """Go to the server that plays `game`."""
        number = list(SYSTEMS).index(game) + 1
        place = {"channel": 100 * number, "guild": GUILD + number}
        self.game, self.gm = game, Person(self.stage.server, user=GM, gm=True, **place)
        self.players = [Person(self.stage.server, user=user, **place) for user in PLAYERS]

    def never_done(self):
        return [name for name in self.commands if not self.outcomes[f"/{name}"]["done"]]

    async def run(self, person, command, /, **values):
        return (await self.do(acts.slash(self.stage, person, command, values)))[0]

    async def do(self, *together):
        """Take steps at the same moment, fill in any form that they open, and return their answers."""
        for act in together:
            self.steps += 1
            self.stage.faults.recent.append(f"{self.steps}{'&' if together[1:] else ''} {self.game} {act}")
        answers = await self.stage.perform(*together)
        for act, answer in zip(together, answers, strict=True):
            self.outcomes[act.name][answer.outcome] += 1
            self._files[self.game, act.name].extend(answer.files)
            if answer.form:
                texts = [self._fill(label["component"]) for label in answer.form["components"]]
                await self.do(acts.submit(act, answer.form, texts))
        return answers

    async def fight(self):
        return await self.stage.bot.encounters.store.live_in(self.gm.channel)

    async def _sit(self, steps):
        await self.run(self.gm, "campaign setup", system=self.game)
        for player in self.players:
            await self.do(await self.command("character create", player))
        end = self.steps + steps
        while self.steps < end:
            luck, is_adventuring = self.rng.random(), end - self.steps < steps * SHARE_FOR_ADVENTURES
            if luck < 0.002:
                await self.stage.restart()
            elif luck > 0.6 and is_adventuring:
                await adventuring.go_on(self)
            elif luck < 0.15 and not is_adventuring and not await self.fight():
                await self._open_a_fight()
            elif luck < 0.25:
                await self.do(*[await self._any_act() for _ in range(self.rng.randint(2, 4))])
            elif luck < 0.3 and (message := self.gm.prompt):
                control = self.rng.choice(controls_in(message))
                pressers = self.rng.choices([self.gm, *self.players], k=4)
                await self.do(*[self.use(person, message, control) for person in pressers])
            else:
                await self.do(await self._any_act())

    async def _open_a_fight(self):
        if self.rng.random() < 0.2:
            await self.do(await self.command("fight"))
            return
        await self.do(await self.command("encounter start", self.gm))
        await self.do(*[await self.command("encounter join", player) for player in self.players])
        for _ in range(2):
            await self.do(await self.command("encounter add", self.gm))
        await self.run(self.gm, "encounter begin")

    async def _any_act(self):
        if self.rng.random() < 0.5 and (act := self._any_press(await self._someone())):
            return act
        # A command that has not worked yet is tried more, so that short runs reach most of them too.
        untried = self.never_done()
        weights = [
            hints.WEIGHTS.get(name, hints.USUAL_WEIGHT) * (3 if name in untried else 1)
            for name in self.commands
        ]
        return await self.command(self.rng.choices(list(self.commands), weights)[0])

    async def _someone(self):
        """Return anyone at the table, but mostly one whom the fight is waiting for."""
        people = {person.user: person for person in (self.gm, *self.players)}
        encounter = await self.fight()
        awaited = [people.get(f.owner, self.gm) for f in encounter.fight.awaited()] if encounter else []
        return self.rng.choice(awaited if awaited and self.rng.random() < 0.7 else list(people.values()))

    def _any_press(self, person):
        prompt = [person.prompt] if person.prompt else []
        shelves = [prompt, list(person.private)[-1:], person.seen[-5:], person.private, person.seen[-200:]]
        shelf = [
            message for message in self.rng.choices(shelves, [8, 6, 2, 3, 1])[0] if message["components"]
        ]
        if not shelf:
            return None
        message = self.rng.choice(shelf)
        controls = [c for c in controls_in(message) if "custom_id" in c and not c.get("disabled")]
        if not controls:
            return None
        return self.use(
            person, message, controls[0] if self.rng.random() < 0.4 else self.rng.choice(controls)
        )

    def use(self, person, message, control):
        if control["type"] == BUTTON:
            return acts.press(person, message, control)
        if control["type"] == LIST:
            offered = [option["value"] for option in control["options"]]
        else:
            offered = [str(key) for key in (person.channel, *PLAYERS)]
        count = self.rng.randint(control.get("min_values", 1), control.get("max_values", 1))
        return acts.press(person, message, control, self.rng.sample(offered, min(count, len(offered))))

    async def command(self, name, person=None):
        if person is None:
            by_gm = self.rng.random() < (0.9 if name.startswith(hints.FOR_THE_GM) else 0.1)
            person = self.gm if by_gm else await self._someone()
        values = {}
        for option in self.commands[name].parameters:
            key = option.display_name
            if option.required or self.rng.random() < hints.CHANCES.get(key, hints.USUAL_CHANCE):
                values[key] = await self._value(person, name, option, values)
        return acts.slash(self.stage, person, name, values)

    async def _value(self, person, name, option, so_far):
        if option.choices:
            return self.rng.choice(option.choices).value
        match option.type:
            case AppCommandOptionType.boolean:
                return self.rng.random() < 0.5
            case AppCommandOptionType.integer | AppCommandOptionType.number:
                return self._number(option)
            case AppCommandOptionType.user:
                return self.rng.choice([GM, *PLAYERS])
            case AppCommandOptionType.attachment:
                return self._file(name)
        return (await self._text(person, name, option, so_far))[: option.max_value or 6000].strip() or "-"

    def _number(self, option):
        least = -LARGEST_INTEGER if option.min_value is None else option.min_value
        most = LARGEST_INTEGER if option.max_value is None else option.max_value
        usual = min(max(self.rng.randint(-3, 12), least), most)
        return self.rng.choices([usual, least, most], [7, 1, 2])[0]

    async def _text(self, person, name, option, so_far):
        key, luck = option.display_name, self.rng.random()
        hinted = hints.VALUES.get(f"{name} {key}") or hints.VALUES.get(key)
        if luck < 0.06:
            return self.rng.choice(hints.AWKWARD)
        if option.autocomplete and not (hinted and luck < 0.3):
            typed = self.rng.choices(
                ["", self.rng.choice("aeiorstc"), self.rng.choice(hints.AWKWARD)], [12, 7, 1]
            )
            asking = acts.slash(self.stage, person, name, so_far | {key: typed[0][:100]}, focused=key)
            self.stage.faults.recent.append(str(asking))
            (answer,) = await self.stage.perform(asking)
            self.stage.faults.recent.pop()
            if answer.choices:
                weights = [5 if choice in hints.FAVOURITES else 1 for choice in answer.choices]
                return self.rng.choices(answer.choices, weights)[0]
        return self.rng.choice(hinted or hints.NAMES)

    def _file(self, command):
        """Return an earlier export: mostly of this game, and half the time with one number changed."""
        game = self.game if self.rng.random() < 0.9 else self.rng.choice(list(SYSTEMS))
        name, content = self.rng.choice(
            self._files[game, f"/{hints.SOURCES.get(command)}"] or [("a.csv", b"")]
        )
        if self.rng.random() < 0.5 and (numbers := list(re.finditer(rb"\d+", content))):
            old, new = self.rng.choice(numbers), self.rng.choice(hints.NUMBERS + hints.BOUNDS)
            content = content[: old.start()] + new.encode() + content[old.end() :]
        return name, content

    def _fill(self, box):
        kept = [box.get("value") or ("1" if box.get("required") else "")]
        texts = self.rng.choices([kept, hints.NUMBERS, hints.NAMES, hints.AWKWARD], [5, 2, 2, 1])[0]
        return self.rng.choice(texts)[: box.get("max_length") or 4000]
