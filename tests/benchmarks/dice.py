"""Time rolls beside the d20 package: `python -m tests.benchmarks.dice`.

d20 pins a parser that overwrites lark, so it gets an environment of its own. Each side runs this file as a
process of its own, and the two take turns. Both roll with the Mersenne Twister and a warm parse cache, and
both render every die as Markdown.
"""

import json
import platform
import random
import subprocess
import sys
import time
import timeit
import venv
from pathlib import Path

EXPRESSIONS = {"1d20+5": 4000, "4d6kh3": 2000, "8d6": 2000, "100d6": 300}
TURNS = 5
TARGET = 3
D20 = "d20==1.1.2"
ROOT = Path(__file__).parents[2]


def lanista():
    from bot.narration.dice.rolls import rolled
    from rules.dice import roll

    rng = random.Random(1)
    return lambda text: rolled(roll(text, rng), "Brunna")


def d20():
    import d20

    random.seed(1)
    return lambda text: str(d20.roll(text))


def measure(roller):
    """Return the microseconds of CPU that each expression takes, at the best of three batches."""
    timers = {text: timeit.Timer(lambda t=text: roller(t), timer=time.process_time) for text in EXPRESSIONS}
    return {text: 1e6 * min(timers[text].repeat(3, rolls)) / rolls for text, rolls in EXPRESSIONS.items()}


def d20_python():
    home = ROOT / ".venvs" / "d20"
    python = home / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    if not (home / ".ready").exists():
        venv.create(home, with_pip=True, clear=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "--disable-pip-version-check", D20], check=True)
        (home / ".ready").touch()
    return python


def run(python, side):
    command = [python, "-m", "tests.benchmarks.dice", side]
    return json.loads(subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout)


def main():
    other = d20_python()
    turns = [(run(sys.executable, "lanista"), run(other, "d20")) for _ in range(TURNS)]
    print(f"Dice: CPU time for one roll with its text, on Python {platform.python_version()}")
    print(f"{'Roll':<8}{'Lanista':>12}{'d20 1.1.2':>12}{'Ratio':>8}  Target")
    verdicts = []
    for text in EXPRESSIONS:
        ours, theirs = (min(turn[side][text] for turn in turns) for side in (0, 1))
        verdict = "met" if theirs / ours >= TARGET else "MISSED"
        print(f"{text:<8}{ours:>9.1f} µs{theirs:>9.1f} µs{theirs / ours:>8.1f}  {TARGET}, {verdict}")
        verdicts.append(verdict)
    return "MISSED" in verdicts


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(measure({"lanista": lanista, "d20": d20}[sys.argv[1]]())))
    else:
        sys.exit(main())
