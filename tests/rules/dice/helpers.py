from random import Random

from rules.dice import evaluate


class Loaded(Random):
    """A generator whose dice of `sides` show `faces`, in order."""

    def __init__(self, sides, *faces):
        super().__init__()
        self.left = [(face - 0.5) / sides for face in faces]

    def random(self):
        return self.left.pop(0)


def total(text, *faces):
    """Return the total of `text` on exactly these faces."""
    left = list(faces)
    result = evaluate(text, lambda sides: left.pop(0))
    assert not left, f"never rolled: {left}"
    return result
