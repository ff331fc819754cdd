"""What went wrong in a run: each distinct fault once, with the steps that led to it."""

import logging
import re
import traceback
from collections import Counter, deque

STEPS_SHOWN, FRAMES_SHOWN = 6, 5


class Faults(logging.Handler):
    """As a log handler, it takes every error that is logged for a fault."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.recent = deque(maxlen=STEPS_SHOWN)
        self.found, self.times = {}, Counter()

    def add(self, kind, detail=""):
        self.times[kind] += 1
        self.found.setdefault(kind, "\n".join([detail, "After:", *self.recent]))

    def add_error(self, error):
        frames = traceback.extract_tb(error.__traceback__)
        ours = [frame for frame in frames if "site-packages" not in frame.filename] or frames
        kind = f"{type(error).__name__} in {ours[-1].name if ours else 'a task'}"
        self.add(kind, "".join(traceback.format_list(ours[-FRAMES_SHOWN:])) + str(error)[:500])

    def emit(self, record):
        if record.exc_info:
            self.add_error(record.exc_info[1])
        else:
            self.add(re.sub(r"\d+", "N", record.getMessage())[:100], record.getMessage())

    def report(self):
        return "\n\n".join(f"== {kind} (×{self.times[kind]})\n{text}" for kind, text in self.found.items())
