"""Predictions for new and held-out rows, and their score where the outcome is known."""

import math
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

import numpy as np

from reportgen.analysis.candidates import Candidate
from reportgen.analysis.completion import Completed
from reportgen.arrays import Array
from reportgen.errors import DataError, nearest
from reportgen.formulas.evaluation import stored_as
from reportgen.inference.distributions import binomial_at_least
from reportgen.inference.fitted_model import FittedModel
from reportgen.inference.forecaster import Forecaster
from reportgen.inference.misses import typical_miss
from reportgen.inference.prediction import Predicted
from reportgen.inference.projection import Ahead
from reportgen.inference.ranking import Ranking
from reportgen.inference.totals import TotalSums
from reportgen.reading.new_rows import NewRows
from reportgen.results.predictions import Flag, Prediction, PredictionSummary, Score
from reportgen.rows.dataset import SAMPLE_ROWS

KEPT = 1_000
_COMPARED = 5
_EXCEPTIONS = 100
_SCORED = 100_000  # rows, for the median miss
_BLOCK_CELLS = 2_000_000

Sink = Callable[[NewRows, Predicted], None]


def _records(
    rows: NewRows, predicted: Predicted, places: Array, model: FittedModel, shown: Collection[str]
) -> list[Prediction]:
    block, text = rows.block, rows.vocabulary.text
    records = []
    columns = [name for name in block.columns if name in shown]
    missing = {name: block.missing(name) for name in columns}
    beyond = predicted.beyond if "recorded" in predicted.values else None
    for place, name in zip(places.tolist(), block.names(places), strict=True):
        inputs = {c: None if missing[c][place] else text(c, block[c][place]) for c in columns}
        details = []
        for (flag, column), found in predicted.flags.items():
            if found[place]:
                known = model.profile.counts.get(column or "", ()) if flag == "unseen_level" else ()
                levels = [text(column or "", level) for level in known]
                suggestion = nearest(inputs[column or ""] or "", levels) if levels else None
                details.append(Flag(flag=flag, column=column, suggestion=suggestion))
        values = {key: column[place] for key, column in predicted.values.items()}
        if beyond is not None:
            values["error"] = values["recorded"] - values["fit"]
            values["outside"] = None if np.isnan(beyond[place]) else bool(beyond[place] > 0)
        flags = list(dict.fromkeys(detail.flag for detail in details))
        records.append(Prediction(id=name, inputs=inputs, flags=flags, details=details, **values))
    return records


def _counts(rows: NewRows, forecaster: Forecaster) -> Array:
    """How many each row stands for."""
    given = rows.block.columns.get(forecaster.data.frequency or "", np.ones(len(rows.block)))
    if (given < 0).any():
        raise DataError.quoting_no_row(
            f"{forecaster.data.frequency} says how many rows each stands for, but it is negative "
            "in a row that is to be predicted. Correct it."
        )
    return np.asarray(np.nan_to_num(given, nan=1))


def predict_rows(
    rows: NewRows, forecaster: Forecaster, fed: Ahead | None = None, only_recorded: bool = False
) -> Predicted:
    block, scale = rows.block, forecaster.model.design.scale
    counts = _counts(rows, forecaster)
    if only_recorded:
        counts = counts * np.isfinite(scale.original(block, forecaster.model.design.learned))
    predicted = forecaster.predict(block, fed, counts)
    for name, places in rows.unreadable.items():
        if (blank := predicted.flags.get(("missing", name))) is not None:
            unreadable = np.zeros(len(blank), bool)
            unreadable[places] = True
            predicted.flags["unreadable", name], predicted.flags["missing", name] = (
                unreadable,
                blank & ~unreadable,
            )
    return predicted


def first_predictions(
    rows: NewRows, candidate: Candidate, shown: Collection[str]
) -> list[Prediction]:
    """As the model itself has them."""
    model, first = candidate.model, rows.part(0, _COMPARED)
    if not all(
        n in first.block for n in (*model.formula.inputs, *map(stored_as, model.design.series))
    ):
        return []
    predicted = predict_rows(first, Forecaster(model, candidate.data))
    return _records(first, predicted, np.arange(len(first.block)), model, shown)


@dataclass
class Forecast:
    """Predictions as they stream by: the first few, the worst misses, and running totals."""

    forecaster: Forecaster
    shown: Collection[str]  # the columns that a record repeats
    only_recorded: bool = False  # in the total
    total: TotalSums = field(default_factory=TotalSums)
    horizon: int = 0  # how many different times the rows have
    kept: list[Prediction] = field(default_factory=list)
    first: NewRows | None = None
    _ends: dict[float, str] = field(default_factory=dict)  # times, with their names
    _counts: Counter[str] = field(default_factory=Counter)
    _flags: Counter[str] = field(default_factory=Counter)
    _errors: Array = field(default_factory=lambda: np.zeros(3))
    _ranking: Ranking | None = None
    _scored: Array = field(default_factory=lambda: np.zeros((3, 0)))  # recorded, expected, count
    _exceptions: list[tuple[float, Prediction]] = field(default_factory=list)

    @property
    def model(self) -> FittedModel:
        return self.forecaster.model

    def add(self, piece: Completed, sink: Sink | None) -> None:
        whole, order = piece.rows, self.forecaster.data.order
        if order and order.column in whole.block:
            self.horizon += len(np.unique(whole.block[order.column]))
        step = max(_BLOCK_CELLS // self.model.design.width, 1)
        if piece.fed or self.forecaster.dynamics:
            step = max(len(whole.block), 1)
        for start in range(0, len(whole.block), step):
            rows = whole.part(start, start + step)
            predicted = predict_rows(rows, self.forecaster, piece.fed, self.only_recorded)
            self.first, self.total = self.first or rows, self.total + predicted.total
            self._tally(rows, predicted)
            self._note_ends(rows, predicted)
            if sink:
                sink(rows, predicted)

    def _note_ends(self, rows: NewRows, predicted: Predicted) -> None:
        order, block = self.forecaster.data.order, rows.block
        if order is None or order.column not in block:
            return
        if order.time not in block and order.places is not None:
            return
        times = block[order.time if order.time in block else order.column].astype(float)
        counted = predicted.values["fit"] + times
        if self.only_recorded:
            counted = counted + predicted.values.get("recorded", np.nan)
        if len(places := np.flatnonzero(np.isfinite(counted))):
            for end in places[[np.argmin(times[places]), np.argmax(times[places])]]:
                self._ends[times[end]] = rows.vocabulary.text(
                    order.column, block[order.column][end]
                )

    def _tally(self, rows: NewRows, predicted: Predicted) -> None:
        count, fit = len(rows.block), predicted.values["fit"]
        self.kept += _records(
            rows, predicted, np.arange(min(KEPT - len(self.kept), count)), self.model, self.shown
        )
        self._counts.update(rows=count, predicted=int(np.isfinite(fit).sum()))
        for kind in dict.fromkeys(kind for kind, _ in predicted.flags):
            flagged = np.any(
                [found for (k, _), found in predicted.flags.items() if k == kind], axis=0
            )
            self._flags += Counter({kind: int(flagged.sum())})
        if "recorded" not in predicted.values:
            return
        if self.model.formula.fits_chances:
            self._rank(rows, predicted)
        counts = _counts(rows, self.forecaster)
        more = np.array([predicted.values["recorded"], fit, counts])
        self._scored = np.hstack([self._scored, more[:, : _SCORED - self._scored.shape[1]]])
        errors, beyond = predicted.values["recorded"] - fit, predicted.beyond
        outside = np.flatnonzero(beyond > 0)
        errors, scored = errors[np.isfinite(errors)], counts[np.isfinite(errors)]
        self._errors += np.array([errors**2, np.abs(errors), errors]) @ scored
        self._counts.update(
            scored=int(scored.sum()),
            with_interval=int(counts[~np.isnan(beyond)].sum()),
            outside=int(counts[outside].sum()),
        )
        if len(self._exceptions) == _EXCEPTIONS:
            outside = outside[beyond[outside] > self._exceptions[-1][0]]
        worst = outside[np.argsort(-beyond[outside], kind="stable")[:_EXCEPTIONS]]
        found = zip(
            beyond[worst].tolist(),
            _records(rows, predicted, worst, self.model, self.shown),
            strict=True,
        )
        self._exceptions = sorted([*self._exceptions, *found], key=lambda entry: -entry[0])[
            :_EXCEPTIONS
        ]

    def _rank(self, rows: NewRows, predicted: Predicted) -> None:
        data, chance, outcome = (
            self.forecaster.data,
            predicted.values["fit"],
            predicted.values["recorded"],
        )
        weights = rows.block.columns.get(data.weights or data.frequency or "", np.ones(len(chance)))
        if (keep := np.isfinite(chance + outcome) & (weights > 0)).any():
            log_odds, is_exact = self.model.family.link(chance[keep]), data.rows <= SAMPLE_ROWS
            more = Ranking.of(log_odds, outcome[keep], weights[keep], is_exact)
            self._ranking = self._ranking + more if self._ranking else more

    def summary(self, file: str | None = None, sha256: str | None = None) -> PredictionSummary:
        counts, ends = self._counts, self._ends
        return PredictionSummary(
            times=(ends[min(ends)], ends[max(ends)]) if len(ends) > 1 else None,
            rows=counts["rows"],
            predicted=counts["predicted"],
            flags=dict(sorted(self._flags.items())),
            file=file,
            sha256=sha256,
            total=self.total.total(self.model, self.forecaster.bounds) if self.total.rows else None,
            score=self._score() if counts["scored"] else None,
        )

    def _score(self) -> Score:
        counts, (squares, absolute, signed) = self._counts, self._errors / self._counts["scored"]
        tested, outside = counts["with_interval"], counts["outside"]
        expected = 1 - self.model.confidence
        return Score(
            rows=counts["scored"],
            rmse=math.sqrt(squares),
            mean_absolute_error=absolute,
            mean_error=signed,
            miss=typical_miss(*self._scored),
            with_interval=tested,
            outside=outside,
            coverage=1 - outside / tested if tested else None,
            coverage_p_value=binomial_at_least(outside, tested, expected) if tested else None,
            auc=self._ranking.auc if self._ranking else None,
            log_loss=self._ranking.log_loss if self._ranking else None,
            tenths=self._ranking.tenths() if self._ranking else [],
            exceptions=[record for _, record in self._exceptions],
        )
