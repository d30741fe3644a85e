"""Weekdays and months that a column holds as text."""

from collections.abc import Sequence

_FEWEST = 3  # levels; Mar and May, or Sun and Mon, could be anything
_SHORTEST = 3  # letters of an abbreviation
_NUMERALS = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二"]
_DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]


def _english(names: Sequence[str]) -> dict[str, int]:
    return {
        name[:length]: place
        for place, name in enumerate(names)
        for length in range(_SHORTEST, len(name) + 1)
    }


_CALENDARS = (
    _english(_DAYS),
    _english(_MONTHS),
    {
        week + day: min(place, 6)
        for week in ("星期", "周", "礼拜")
        for place, day in enumerate([*_NUMERALS[:6], "日", "天"])
    },
    {f"{name}月": place for place, own in enumerate(_NUMERALS) for name in (own, place + 1)},
)


def calendar_places(labels: Sequence[str]) -> list[int]:
    """Each label's place in the week or the year. Empty unless all of them have one."""
    if not _FEWEST <= len(labels) <= len(_MONTHS):
        return []
    names = [label.casefold().removesuffix(".") for label in labels]
    calendar = next((own for own in _CALENDARS if own.keys() >= set(names)), None)
    return [calendar[name] for name in names] if calendar else []
