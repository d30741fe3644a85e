"""How people spell numbers, missing values and totals.

The patterns suit both Python's `re` and Arrow's RE2, so that a cell means the same to each.
"""

import re

SPACE = "[ \u00a0\u202f\u2009]"
CURRENCY = r"(?:[A-Z]{1,2}\$|[$€£¥￥₹₩₽₪฿]|USD|EUR|GBP|CNY|RMB|JPY|CHF|INR|CAD|AUD|kr|zł|元)"
MINUS = "[-−–]"


def _number(decimal: str, grouped: str) -> str:
    whole = rf"(?:[0-9]+|{grouped}|[1-9][0-9]{{0,2}}(?:(?:{SPACE}|['’])[0-9]{{3}})+)"
    size = rf"(?:{whole}(?:{decimal}[0-9]*)?|{decimal}[0-9]+)"
    sign, gap, unit = rf"(?:{MINUS}|\+)", f"{SPACE}*", f"(?:{CURRENCY}|[%％])"
    forms = [
        rf"{sign}?{size}[eE][-+]?[0-9]+",
        rf"(?:{sign}{gap}{CURRENCY}?|{CURRENCY}{gap}{sign}?)?{gap}{size}(?:{gap}{unit})?",
        rf"{CURRENCY}?{gap}\({gap}{CURRENCY}?{gap}{size}{gap}(?:{unit}?\)|\){gap}{unit})",
        rf"{CURRENCY}?{gap}{size}{MINUS}",
        ACCOUNTING_ZERO,
    ]
    return "|".join(forms)


ACCOUNTING_ZERO = rf"{CURRENCY}{SPACE}*-|-{SPACE}*{CURRENCY}"
NUMBER = {
    ".": _number(r"\.", r"[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"),
    ",": _number(",", r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+"),
}
MISSING = re.compile(
    r"(?i:n/?a|n\.a\.?|nan|nat|null|none|missing|<na>|\\n|\?|:|[-−–—]{1,3}|\.{1,3}|…"
    r"|#(?:n/a|div/0!|value!|ref!|name\?|num!|null!|spill!|calc!|error!|#+)|err:[0-9]{3}|)"
)
TOTAL = re.compile(
    r"(?i)\W*(?:(?:grand|sub|overall|column)[ -]?)?"
    r"(?:totals?|sum|summe|gesamt|totale|totaal|合\s*计|总\s*计|总\s*和)"
    r"(?: (?:all|general|général|\(.*\)|of .*|for .*|all .*|[0-9]{4}))?\W*"
)
_TOTAL_WORD = (
    r"(?:(?:sub-?)?totals?|sum|summe|gesamt|insgesamt|ergebnis|totale|totaal|totalt|всего)"
)
_AVERAGE_WORD = r"(?:average|avg|mean|median|mittelwert|moyenne|平均值?|均值)"
_EDGE = r"[-\s*:：.=()\[\]]*"
# The forms that the label of a total takes. Only the first is never the name of anything.
TOTAL_FORMS = {
    form: rf"(?i){_EDGE}(?:{pattern}){_EDGE}"
    for form, pattern in {
        "unmistakable": r"(?:.* )?(?:grand|sub|overall|column|sous)[ -]?totals?|grand total .*"
        r"|(?:sub-?)?totals? ?[:：] ?\S.*|(?:zwischen|gesamt)(?:summe|ergebnis).*|total général"
        r"|.*(?:[小合总總総]\s*[计計]|汇总|总和|합계|소계|총계)|итого.*",
        "alone": rf"{_TOTAL_WORD}|all|overall",
        "before": rf"(?:{_TOTAL_WORD}|all|overall)[ ,/-].*",
        "after": rf".*[ ,/(-]{_TOTAL_WORD}",
        "average": rf"(?:.* )?{_AVERAGE_WORD}(?: .*)?",
    }.items()
}
# Every label above has one of these in it.
TOTAL_HINT = (
    r"(?i)total|totaal|sum|gesamt|ergebnis|(?-i:All|ALL)|overall|всего|итого"
    r"|av(?:erage|g)|me(?:di)?an|mittelwert|moyenne|[计計均계]|汇总|总和"
)
AVERAGE = re.compile(r"(?i)\W*(?:average|avg|mean|median|mittelwert|moyenne|平均值?|均值)\W*")
# Also names and states, so these count only below a total or an average.
STATISTIC = re.compile(
    r"(?i)\W*(?:min|max|minimum|maximum|count|n|range|var|variance|s\.?[de]|st[a-z. ]*dev[a-z]*)\W*"
)
NOTE = re.compile(
    r"(?i)[#*]+ |.*[:：]$|(?:sources?|notes?|generated|exported|printed|updated|.{0,2}来源|注)"
    r"(?: on| at)?(?:[:：]|$)"
)
# What stands in for a measurement, as against the unit of one.
PLACEHOLDER = re.compile(
    r"(?i)[<>≤≥~≈]=? ?[-0-9.].*|<? ?(?:lod|loq|bdl)|n\.?d\.?|tb[acd]|pending|unknown|error|failed"
)
THOUSANDS = re.compile(rf"\((?:{CURRENCY})?['’]?000s?\)|(?:{CURRENCY})['’]?000s?")

_VALUE = re.compile(
    rf"(?:{CURRENCY}|[\s(+−–-])*[.,]?[0-9][-0-9.,:/ "
    rf"T'\s]*(?:[eE][-+]?[0-9]+)?(?:{CURRENCY}|[\s%)])*"
)


def looks_like_value(cell: str) -> bool:
    """Roughly, whether a cell is a number or a numeric date."""
    return len(cell) < 60 and _VALUE.fullmatch(cell) is not None


def label_shape(label: str) -> str:
    """What S29 and S30 have in common."""
    return re.sub("[0-9]+", "0", label)
