"""The bare bot, with each round as its interaction's own response."""

from tests.benchmarks import bare

if __name__ == "__main__":
    bare.run(in_one_call=True)
