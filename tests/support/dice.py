"""Dice that show what a test tells them to."""

from collections import deque

from rules.dice.game_dice import Dice


class ScriptedDice(Dice):
    """Faces by purpose. A roll that is not in the script fails, unless there are `others` to fall back on."""

    def __init__(self, script, others=None):
        self.script = {purpose: deque(faces) for purpose, faces in script.items()}
        self.others = others
        self.used = False

    def face(self, purpose, sides):
        self.used = True
        if not self.script.get(purpose):
            assert self.others, f"the script has no d{sides} left for {purpose!r}"
            return self.others.face(purpose, sides)
        face = self.script[purpose].popleft()
        assert 1 <= face <= sides, f"a d{sides} for {purpose!r} cannot show {face}"
        return face

    def assert_spent(self):
        unused = {purpose: list(faces) for purpose, faces in self.script.items() if faces}
        assert not unused, f"never rolled: {unused}"


def scripted(**script):
    return ScriptedDice(script)
