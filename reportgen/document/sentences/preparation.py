"""What was done to the rows before they were fitted."""

from collections.abc import Iterator

from reportgen.document import numbers
from reportgen.document.text import Text, code
from reportgen.document.wording import Wording
from reportgen.results.data import TimeStep

_PARTS_OF_A_DAY = {"day": 1, "hour": 24, "minute": 24 * 60}


def _period(w: Wording, step: TimeStep, is_date: bool) -> Text | str:
    unit, length = step.unit, step.length
    if unit == "plain" and not is_date:
        return numbers.short(length)
    if unit == "plain":
        whole = (name for name, parts in _PARTS_OF_A_DAY.items() if length * parts > 0.999)
        unit = next(whole, "minute")
        length *= _PARTS_OF_A_DAY[unit]
    value = numbers.short(length)
    return w.t(f"data.time_step.{unit}", value=value, count=1 if value == "1" else 2)


def preparation(w: Wording) -> Iterator[Text]:
    t, data = w.t, w.analysis.data
    for name, expression in data.derived.items():
        yield t("data.derived", label=w.label(name), expression=code(expression))
    for cells in data.filled:
        value = t("data.median", value=cells.value) if cells.is_median else cells.value
        if cells.count:
            yield t("data.filled", label=w.label(cells.column), count=cells.count, value=value)
    if frequency := w.analysis.role("frequency"):
        yield t("data.frequency", label=w.label(frequency.name), count=w.model.fit.n)
    if (step := data.time_step) and (time := w.analysis.role("order_by")):
        is_date = time.type == "date" or step.coding == "yyyymmdd"
        if step.unit == "row":
            yield t("data.time_step.row", label=w.label(time.name))
        elif is_date or (step.length != 1 and time.type == "number" and not step.coding):
            length = _period(w, step, is_date)
            yield t("data.time_step.sentence", label=w.label(time.name), length=length)
