"""Discord's limits on what a bot sends, which the loopback Discord does not enforce."""

from tests.wire.discord_server import CHOICES

FORM = 9
ROW, BUTTON, LIST = 1, 2, 3


def controls_in(message):
    return [control for row in message.get("components") or () for control in row["components"]]


def broken(body, kind=None):
    """Return the names of the limits that a message, a form or a list of suggestions breaks."""
    measures = {CHOICES: _suggestions, FORM: _form}.get(kind, _message)(body)
    return [name for name, value, least, most in measures if not least <= len(value or "") <= most]


def _suggestions(body):
    yield "suggestions", body["choices"], 0, 25
    for choice in body["choices"]:
        yield "a suggestion's name", choice["name"], 1, 100
        yield "a suggestion's value", str(choice["value"]), 0, 100


def _form(body):
    yield "a form's title", body["title"], 1, 45
    yield "a form's id", body["custom_id"], 1, 100
    yield "a form's blanks", body["components"], 1, 5
    for label in body["components"]:
        box = label["component"]
        yield "a blank's label", label["label"], 1, 45
        yield "a blank's text", box.get("value"), 0, min(box.get("max_length") or 4000, 4000)


def _message(body):
    embeds = body.get("embeds") or ()
    yield "content", body.get("content"), 0, 2000
    yield "embeds", embeds, 0, 10
    yield "rows", body.get("components"), 0, 5
    yield "attachments", body.get("attachments"), 0, 10
    texts = [text for embed in embeds for text in _embed_texts(embed)]
    yield from texts
    yield "all embeds' text", "".join(text or "" for _, text, _, _ in texts), 0, 6000
    for embed in embeds:
        yield "fields", embed.get("fields"), 0, 25
    for attachment in body.get("attachments") or ():
        yield "an attachment's description", attachment.get("description"), 0, 1024
    for row in body.get("components") or ():
        yield "controls in a row", row["components"], 1, 5
    controls = [control for control in controls_in(body) if "custom_id" in control]
    yield "distinct control ids", {control["custom_id"] for control in controls}, len(controls), 25
    for control in controls:
        yield from _control(control)


def _embed_texts(embed):
    yield "a title", embed.get("title"), 0, 256
    yield "a description", embed.get("description"), 0, 4096
    yield "a footer", embed.get("footer", {}).get("text"), 0, 2048
    yield "an author", embed.get("author", {}).get("name"), 0, 256
    for field in embed.get("fields", ()):
        yield "a field's name", field["name"], 0, 256
        yield "a field's value", field["value"], 0, 1024


def _control(control):
    yield "a control's id", control["custom_id"], 1, 100
    yield "a button's label", control.get("label"), 0, 80
    yield "a placeholder", control.get("placeholder"), 0, 150
    if control["type"] == LIST:
        options = control["options"]
        yield "a list's options", options, max(1, control.get("max_values", 1)), 25
        yield "distinct options", {option["value"] for option in options}, len(options), 25
        for option in options:
            yield "an option's label", option["label"], 1, 100
            yield "an option's value", option["value"], 1, 100
            yield "an option's description", option.get("description"), 0, 100
