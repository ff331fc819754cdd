"""The one way in which anything says no to a person."""


class Refusal(Exception):
    """A request that was turned down and changed nothing.

    The message is plain text that names the cause and says what to do instead.
    """
