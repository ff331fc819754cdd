"""A campaign's settings, in words."""


def clock_time(hours: float) -> str:
    """Return the time on a campaign's clock: "day 3, 08:00"."""
    days, minutes = divmod(round(60 * hours), 24 * 60)
    return f"day {days + 1:,}, {minutes // 60:02}:{minutes % 60:02}"
