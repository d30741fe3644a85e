"""A column's unit as it stands beside a number."""

import re
from typing import NamedTuple

_CURRENCIES = "$€£¥"
_MULTIPLES = {
    **{"k": 1e3, "m": 1e6, "bn": 1e9, "thousand": 1e3, "million": 1e6, "billion": 1e9},
    **{"千": 1e3, "万": 1e4, "百万": 1e6, "亿": 1e8},
}
_MULTIPLE = re.compile(
    rf"(?i)([{_CURRENCIES}]) ?(k|m|bn|thousand|million|billion)"
    r"|()(thousand|million|billion)s?(?: of)?(?: |$)|()(千|万|百万|亿)(?=.)"
)
_NEXT = {"k": "m", "m": "bn", "thousand": "million", "million": "billion"}
_LARGER = re.compile(rf"(?i)([{_CURRENCIES}]?)((?<=.)[km]|thousand|million)(?:s(?: of)?)?\b")
_HEAD = re.compile(r"(.*?)(?= (?:per|of|in|at|a|an|for|to|on|by) |[(,/]|$)")
_PLURAL = re.compile(r"[a-z]{2}[^isu\W]s$")
_SAME_IN_BOTH = ("gas", "news", "series", "species", "lens", "bias", "status", "mins", "lbs")


def is_plural(name: str) -> bool:
    """By the look of its main word, as in "Deaths per 10,000"."""
    head = re.split(_HEAD, name.replace("_", " "), maxsplit=1)[1].strip().lower()
    return bool(_PLURAL.search(head)) and not head.endswith(_SAME_IN_BOTH)


def singular(unit: str) -> str:
    if not is_plural(unit) or _MULTIPLE.match(unit) or not unit.isascii():
        return unit
    _, head, rest = re.split(_HEAD, unit, maxsplit=1)
    return re.sub(r"(?<=ch|sh|ss)es$|(?<=x)es$|s$", "", re.sub("ies$", "y", head)) + rest


class Unit(NamedTuple):
    """`symbol` and `suffix` cling to every number, and `words` follow only the first."""

    symbol: str = ""
    suffix: str = ""
    words: str = ""
    times: float = 1  # what a value is multiplied by to be in it

    @classmethod
    def of(cls, unit: str, largest: float = 1) -> "Unit":
        """Less than one thousand units is given in units, and thousands of them in millions."""
        times = 1.0
        if 0 < largest < 1 and (found := _MULTIPLE.match(unit)):
            symbol, multiple = (part for part in found.groups() if part is not None)
            if not (symbol and unit[found.end() :][:1].isalpha()):
                unit, times = symbol + unit[found.end() :], _MULTIPLES[multiple.lower()]
        elif largest >= 1e3 and (found := _LARGER.match(unit)):
            unit, times = found[1] + _NEXT[found[2].lower()] + unit[found.end() :], 1e-3
        if unit == "%":
            return cls(suffix=unit)
        if unit[:1] and unit[0] in _CURRENCIES:
            suffix, _, words = unit[1:].partition(" ")
            return cls(unit[0], suffix, words, times)
        return cls(words=unit, times=times)

    def short(self, digits: str) -> str:
        sign, digits = (digits[0], digits[1:]) if digits[0] in "+-" else ("", digits)
        if self.symbol and not self.suffix and re.fullmatch(r"[\d,]+\.\d", digits):
            digits += "0"
        is_nothing = self.symbol and digits == "0"
        return sign + self.symbol + digits + ("" if is_nothing else self.suffix)

    def full(self, digits: str) -> str:
        words = singular(self.words) if digits.lstrip("+-") == "1" else self.words
        return self.short(digits) + ("\u00a0" + words if words else "")
