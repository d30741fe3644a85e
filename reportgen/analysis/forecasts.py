"""Predictions for new and held-out rows, and their score where the outcome is known."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from reportgen.analysis.candidates import Candidate
from reportgen.analysis.completion import completed
from reportgen.arrays import Array
from reportgen.errors import nearest
from reportgen.formulas.evaluation import stored_as
from reportgen.inference.distributions import binomial_at_least
from reportgen.inference.fitted_model import FittedModel
from reportgen.inference.prediction import Predicted, predict
from reportgen.reading.binding import Binding
from reportgen.reading.new_rows import NewRowReader, NewRows
from reportgen.results.analysis import Group
from reportgen.results.data import Layout
from reportgen.results.predictions import Flag, Holdout, Prediction, PredictionSummary, Score

KEPT = 1_000
_COMPARED = 5
_EXCEPTIONS = 100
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


def predict_rows(rows: NewRows, model: FittedModel) -> Predicted:
    predicted = predict(model, rows.block)
    for name, places in rows.unreadable.items():
        if (blank := predicted.flags.get(("missing", name))) is not None:
            unreadable = np.zeros(len(blank), bool)
            unreadable[places] = True
            predicted.flags["unreadable", name], predicted.flags["missing", name] = (
                unreadable,
                blank & ~unreadable,
            )
    return predicted


def _first_predictions(
    rows: NewRows, model: FittedModel, shown: Collection[str]
) -> list[Prediction]:
    if not all(
        n in rows.block for n in (*model.formula.inputs, *map(stored_as, model.design.series))
    ):
        return []
    first = rows.part(0, _COMPARED)
    return _records(first, predict_rows(first, model), np.arange(len(first.block)), model, shown)


@dataclass
class Forecast:
    """Predictions as they stream by: the first few, the worst misses, and running totals."""

    model: FittedModel
    shown: Collection[str]  # the columns that a record repeats
    kept: list[Prediction] = field(default_factory=list)
    first: NewRows | None = None
    _counts: Counter[str] = field(default_factory=Counter)
    _flags: Counter[str] = field(default_factory=Counter)
    _errors: Array = field(default_factory=lambda: np.zeros(3))
    _exceptions: list[tuple[float, Prediction]] = field(default_factory=list)

    def run(self, stream: Iterable[NewRows], sink: Sink | None) -> "Forecast":
        step = max(_BLOCK_CELLS // self.model.design.width, 1)
        for rows in (
            piece.part(i, i + step) for piece in stream for i in range(0, len(piece.block), step)
        ):
            predicted = predict_rows(rows, self.model)
            self.first = self.first or rows
            self._tally(rows, predicted)
            if sink:
                sink(rows, predicted)
        return self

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
        errors, beyond = predicted.values["recorded"] - fit, predicted.beyond
        errors, outside = errors[np.isfinite(errors)], np.flatnonzero(beyond > 0)
        self._errors += [errors @ errors, np.abs(errors).sum(), errors.sum()]
        self._counts.update(
            scored=len(errors), with_interval=int((~np.isnan(beyond)).sum()), outside=len(outside)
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

    def summary(self, file: str | None = None, sha256: str | None = None) -> PredictionSummary:
        counts = self._counts
        return PredictionSummary(
            rows=counts["rows"],
            predicted=counts["predicted"],
            flags=dict(sorted(self._flags.items())),
            file=file,
            sha256=sha256,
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
            with_interval=tested,
            outside=outside,
            coverage=1 - outside / tested if tested else None,
            coverage_p_value=binomial_at_least(outside, tested, expected) if tested else None,
            exceptions=[record for _, record in self._exceptions],
        )


class NewPredictions(NamedTuple):
    kept: list[Prediction]
    summary: PredictionSummary | None
    by_model: dict[str, list[Prediction]]  # the first few rows, by each candidate


def forecast_new_rows(
    selected: Candidate,
    candidates: Mapping[str, Candidate],
    binding: Binding,
    layout: Layout,
    group: Group | None,
    sink: Sink | None,
) -> NewPredictions:
    if not binding.config.predict:
        return NewPredictions([], None, {})
    reader = NewRowReader(binding, selected.data.vocabulary, layout, selected.model.formula, group)
    shown = (*binding.needed, *binding.sources(binding.needed))
    forecast = Forecast(selected.model, shown).run(completed(reader, selected, binding), sink)
    if forecast.first is None:
        return NewPredictions([], None, {})
    by_model = {
        name: _first_predictions(forecast.first, c.model, binding.needed)
        for name, c in candidates.items()
    }
    return NewPredictions(forecast.kept, forecast.summary(*reader.source), by_model)


def forecast_holdout(selected: Candidate, binding: Binding, sink: Sink | None) -> Holdout | None:
    if (held_out := selected.data.held_out) is None:
        return None
    vocabulary = selected.data.vocabulary
    rows = (NewRows(block, vocabulary, {}) for block in held_out.map(replace))
    forecast = Forecast(selected.model, binding.needed).run(rows, sink)
    return Holdout(**dict(forecast.summary()), predictions=forecast.kept)
