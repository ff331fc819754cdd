"""The things that a person can do, as Discord would report them."""

import re
from typing import NamedTuple

from discord import AppCommandOptionType

from tests.monkey.stage import Person
from tests.wire.player import COMMAND, COMPONENT

SUGGEST, SUBMIT = 4, 5


class Act(NamedTuple):
    """`name` is the command or the control's action, and `detail` is what was typed or chosen."""

    person: Person
    name: str
    detail: str
    kind: int
    data: dict
    extra: dict

    def __str__(self):
        who = "GM" if self.person.gm else f"player {self.person.user}"
        return f"{who} in {self.person.channel}: {self.name} {self.detail}"[:300]


def slash(stage, person, name, values, focused=None):
    """Run a command, or ask for suggestions for its `focused` option. A file is a name and its bytes."""
    first, *rest = name.split()
    command = stage.bot.tree.get_command(first)
    command = command.get_command(rest[0]) if rest else command
    types = {parameter.display_name: parameter.type for parameter in command.parameters}
    options, resolved = [], {"attachments": {}, "users": {}}
    for key, value in values.items():
        if types[key] is AppCommandOptionType.attachment:
            attachment = stage.upload(*value)
            resolved["attachments"][value := attachment["id"]] = attachment
        elif types[key] is AppCommandOptionType.user:
            user = {"id": str(value), "username": f"user{value}", "discriminator": "0", "avatar": None}
            resolved["users"][value := user["id"]] = user
        options.append({"name": key, "type": types[key].value, "value": value, "focused": key == focused})
    options = [{"name": rest[0], "type": 1, "options": options}] if rest else options
    data = {"id": "1", "name": first, "type": 1, "options": options, "resolved": resolved}
    detail = " ".join(f"{key}:{value!r:.70}" for key, value in values.items())
    if focused:
        return Act(person, f"suggestions for /{name} {focused}", detail, SUGGEST, data, {})
    return Act(person, f"/{name}", detail, COMMAND, data, {})


def press(person, message, control, values=()):
    data = {"custom_id": control["custom_id"], "component_type": control["type"], "values": list(values)}
    detail = f"{control.get('label') or list(values)} ({control['custom_id']})"
    return Act(person, _action(control), detail, COMPONENT, data, {"message": message})


def submit(opening, form, texts):
    """Send in the form that the act `opening` brought up."""
    boxes = [label["component"] for label in form["components"]]
    filled = [
        {"type": 18, "component": {"type": 4, "custom_id": box["custom_id"], "value": text}}
        for box, text in zip(boxes, texts, strict=True)
    ]
    data = {"custom_id": form["custom_id"], "components": filled}
    return Act(opening.person, _action(form), repr(texts), SUBMIT, data, opening.extra)


def _action(control):
    return f"[{re.split('[:=]', control['custom_id'])[0]}]"
