"""What a worker process runs: one pickled job from standard input, answered on standard output."""

import pickle
import signal
import sys
import traceback

from rules.refusal import Refusal


def answer(request: bytes) -> bytes:
    job, arguments = pickle.loads(request)
    try:
        return pickle.dumps(job(*arguments))
    except Refusal as refusal:
        return pickle.dumps(Refusal(str(refusal)))  # Not every kind of refusal can be unpickled.
    except Exception:
        return pickle.dumps(ChildProcessError(f"A worker's job failed.\n{traceback.format_exc()}"))


if __name__ == "__main__":
    # The bot decides what Ctrl+C means. A worker keeps the bot's priority, or a busy host would starve it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout.buffer.write(answer(sys.stdin.buffer.read()))
