"""Which rows are totals of others."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from reportgen.errors import DataError, quoted
from reportgen.reading.binding import Binding
from reportgen.reading.captions import CaptionKind
from reportgen.reading.last_row import Ending, resembles_summary
from reportgen.reading.parsing import Parsed, TotalLabels
from reportgen.reading.uses import filter_nodes

FIRST, LAST = 0, -1
_ROUNDED = 1e-3  # a total of unrounded values, shown beside rounded ones
_EXACT = 1e-9
_LONGEST_DOSE_SERIES = 11  # such as 5, 5, 10, 20, 40, where each is the sum of those before
_FEWEST_TERMS = 5  # a few rows add up to another by chance


def adds_up(pieces: Sequence[Parsed], end: int, responses: Collection[str]) -> bool:
    """Whether the first or last row, which has no label, is the sum of the rest. Two columns must
    agree roughly, or one exactly: a chance match of one small sum, as in 1, 2, 3, is data."""
    filled = [parsed for parsed in pieces if parsed.rows]
    rough = short = others = 0
    exact, convincing = False, False
    for name, ends in filled[end].ends.items() if filled else ():
        value, neighbour = ends[end]
        if math.isnan(value):
            continue
        rest = sum(parsed.sums[name][0] for parsed in filled) - value
        terms = sum(parsed.sums[name][1] for parsed in filled) - 1
        is_exact = math.isclose(rest, value, rel_tol=_EXACT)
        if not (value and math.isclose(rest, value, rel_tol=_ROUNDED)):
            others += 1
        elif terms < _FEWEST_TERMS:
            short += terms >= 3 and is_exact and (value >= 1_000 or not value.is_integer())
        elif is_exact or value != 2 * neighbour:  # what doubles is nearly its own sum
            rough += 1
            # Small whole numbers of both signs can match by chance however many there are.
            is_telling = abs(value) >= terms or not value.is_integer()
            if is_exact and is_telling and not (end == LAST and _is_ordinary(filled, name)):
                exact = True
                like_doses = value.is_integer() and terms <= _LONGEST_DOSE_SERIES
                convincing |= name in responses or not like_doses
    if convincing or (rough >= 2 and rough >= others):
        return True
    return (exact or short >= 2) and not others


def _is_ordinary(pieces: Sequence[Parsed], name: str) -> bool:
    """Whether a column's last number has only two digits, and lies among the others."""
    ending = Ending.joined([parsed.endings[name] for parsed in pieces])
    return (
        ending.least <= ending.last <= ending.greatest
        and float(f"{ending.last:.2g}") == ending.last
    )


def may_end_with_summary(pieces: Sequence[Parsed]) -> bool:
    if not (filled := [parsed for parsed in pieces if parsed.rows]):
        return False
    columns = (Ending.joined([p.endings[name] for p in filled]) for name in filled[-1].endings)
    return resembles_summary(columns, filled[-1].ends_with_own_label)


@dataclass
class _Case:
    """All rows of a file that have one kind of label."""

    rows: list[int] = field(default_factory=list)  # from 1
    labels: set[str] = field(default_factory=set)
    shown: Counter[str] = field(default_factory=Counter)
    sums: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))

    def mostly(self, sign: str, share: float = 0.6) -> bool:
        return self.shown[sign] >= share * len(self.rows)


class TotalsJudge:
    """Total is also a firm, a knee replacement and a refund, so a label counts only together
    with what the row's figures show."""

    def __init__(self, file: str, pieces: Sequence[Parsed], binding: Binding) -> None:
        self._file, self._pieces, self._binding = file, pieces, binding
        self._cases: dict[CaptionKind, _Case] = defaultdict(_Case)
        self._rows = 0
        for parsed in pieces:
            for kind, found in parsed.captioned.items():
                case = self._cases[kind]
                case.rows += (found.places + self._rows + 1).tolist()
                case.labels |= found.labels
                case.shown += found.shown
                for name, total in found.sums.items():
                    case.sums[name] += total
            self._rows += parsed.rows

    def labels(self) -> tuple[TotalLabels, list[tuple[TotalLabels, DataError]]]:
        """Those of the totals, and those in doubt with the error that says so."""
        totals, doubts = set[tuple[int | None, str]](), []
        config, columns = self._binding.config, {p: n for n, p in self._binding.places.items()}
        for (place, form), case in self._cases.items():
            column = columns.get(place, "")
            named = set() if case.rows == [self._rows] else self._named(column)
            labels = frozenset((place, label) for label in case.labels - named)
            by_number = "id" not in self._binding.roles and {*map(str, case.rows)} <= {
                *config.exclude
            }
            if (
                not labels
                or by_number
                or (column == self._binding.roles.get("by") and form == "alone")
            ):
                continue
            verdict = self._verdict(form, case, column)
            is_filtered = any(column in node.columns for node in self._binding.filters.values())
            if verdict == "total":
                totals |= labels
            elif verdict == "doubt" and config.data.totals is None and not is_filtered:
                doubts.append((TotalLabels(labels), self._doubt(case)))
        return frozenset(totals), doubts

    def _named(self, column: str) -> set[str]:
        """A label that the config names is one that it deals with."""
        setting = self._binding.setting(column)
        texts = [node.text for node in filter_nodes(self._binding) if node.kind == "text"]
        return {
            *texts,
            *self._binding.config.exclude,
            *(setting.levels or ()),
            setting.reference or "",
        }

    def _rest(self, name: str) -> float:
        """The sum of a column over the rows with no such label."""
        everything = sum(parsed.sums[name][0] for parsed in self._pieces if name in parsed.sums)
        return everything - sum(case.sums[name] for case in self._cases.values())

    def _covers_the_rest(self, case: _Case) -> bool:
        """Subtotals add up to all other rows, wherever they stand; with a grand total, twice."""
        return len(case.rows) < 0.4 * self._rows and any(
            (abs(total) >= 100 or not total.is_integer())
            and math.isclose(total, times * self._rest(name), rel_tol=_ROUNDED)
            for name, total in case.sums.items()
            if name in self._binding.responses or len(case.rows) == 1
            for times in (1, 2)
        )

    def _verdict(self, form: str, case: _Case, column: str) -> str:
        is_last = case.rows == [self._rows]
        if case.mostly("average") or case.mostly("among_figures"):
            return "total"
        if form == "average":
            if is_last and (case.mostly("central") or case.mostly("sparse")):
                return "total"
            return "doubt" if is_last or case.mostly("sparse", 1) else "data"
        if case.mostly("add_up") or self._covers_the_rest(case):
            return "total"
        exceeds, is_sparse = case.mostly("exceed"), case.mostly("sparse", 0.9)
        if form == "unmistakable":
            is_level = column in self._binding.predictors and not (exceeds or is_sparse)
            return "doubt" if is_level or 2 * len(case.rows) > self._rows else "total"
        if exceeds and is_sparse:
            return "total"
        if is_last and form == "alone":
            return "total" if case.mostly("central") or self._rivals_the_rest(case) else "doubt"
        return "doubt" if exceeds or is_sparse or (form == "alone" and case.rows == [1]) else "data"

    def _rivals_the_rest(self, case: _Case) -> bool:
        many = self._rows > 2 * _FEWEST_TERMS
        return (
            many
            and case.mostly("exceed")
            and any(total >= 0.9 * self._rest(n) > 0 for n, total in case.sums.items())
        )

    def _doubt(self, case: _Case) -> DataError:
        label = quoted(min(case.labels))
        cause = "is labelled like a total, but its figures don't settle whether it is one"
        return DataError(
            f"{self._file}: row {case.rows[0]}, {label}, {cause}. List the labels of any totals, "
            f"as in data.totals: [{label}] (* stands for any text), or set data.totals: [] if "
            "every row is data.",
            summary=f"{self._file}: a row {cause}. See data.totals.",
        )
