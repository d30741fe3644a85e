"""The whole analysis: everything before it computes, and everything after it only reads."""

from typing import Any, Literal

from reportgen.results.answers import Answers
from reportgen.results.cautions import Caution
from reportgen.results.changes import Changes, Run, Snapshot
from reportgen.results.charts import Charts
from reportgen.results.conclusions import Conclusions, Scored
from reportgen.results.data import ColumnSummary, DataSummary
from reportgen.results.models import Choice, Comparison, Errors, ModelResult
from reportgen.results.predictions import (
    ForecastMethod,
    Holdout,
    MendedOutlook,
    Prediction,
    PredictionSummary,
    Scenario,
    Score,
)
from reportgen.results.record import ByRules, Record


class Provenance(Record):
    report_id: str = ""
    created: str  # UTC
    config_name: str
    config_sha256: str
    config: dict[str, Any]  # with its defaults filled in
    templates: dict[str, str] = {}  # each custom template's SHA-256
    logo_sha256: str | None = None
    versions: dict[str, str]
    rules: int = 1  # the version of the rules behind verdicts, remedies and claims


class Group(Record):
    column: str
    label: str
    value: str


class Analysis(Record):
    schema_version: Literal[1] = 1
    title: str | None
    author: str | None
    purpose: str | None
    params: dict[str, str] = {}
    group: Group | None = None
    confidence: float
    errors: Errors
    data: DataSummary
    selected: ByRules[str]
    choice: ByRules[Choice]
    comparisons: list[Comparison]
    models: dict[str, ModelResult]
    answers: Answers
    predictions: list[Prediction]
    prediction_summary: PredictionSummary | None
    holdout: Holdout | None
    forecast_method: ByRules[ForecastMethod | None] = None
    mended_outlook: ByRules[MendedOutlook | None] = None
    scenarios: ByRules[list[Scenario]] = []
    focus: list[str] = []
    snapshot: Snapshot | None = None  # with `history`: what the next run will compare itself with
    changes: Changes | None = None
    cautions: ByRules[list[Caution]] = []
    conclusions: ByRules[Conclusions | None] = None  # None in the first release's files
    provenance: Provenance
    charts: ByRules[Charts | None]

    @property
    def model(self) -> ModelResult:
        return self.models[self.selected]

    def column(self, name: str) -> ColumnSummary:
        return next(column for column in self.data.columns if column.name == name)

    def role(self, role: str) -> ColumnSummary | None:
        return next((column for column in self.data.columns if role in column.roles), None)

    @property
    def scores(self) -> dict[Scored, Score]:
        summaries: dict[Scored, PredictionSummary | None] = {
            "predictions": self.prediction_summary,
            "holdout": self.holdout,
        }
        return {name: own.score for name, own in summaries.items() if own and own.score}

    def as_run(self) -> Run:
        """This analysis as a point of a trend, with its strongest coefficients."""
        fitted = [c for c in self.model.coefficients if c.parts and c.estimate is not None]
        strongest = sorted(fitted, key=lambda c: -abs(c.statistic or 0))[:12]
        return Run(
            created=self.provenance.created,
            report_id=self.provenance.report_id,
            params=self.params,
            r_squared=self.model.fit.r_squared,
            coefficients={c.term: (c.estimate, c.conf_low, c.conf_high) for c in strongest},
        )

    def to_dict(self) -> dict[str, Any]:
        """The results file's content."""
        return self.model_dump(mode="json")

    def to_json(self) -> bytes:
        return self.model_dump_json().encode() + b"\n"

    def without_rows(self) -> "Analysis":
        """Less the chart coordinates and held-out rows, which come close to being the data."""
        holdout = self.holdout
        if holdout is not None:
            score = holdout.score and holdout.score.model_copy(update={"exceptions": []})
            total = holdout.total
            if total and total.rows == 1:
                total = total.model_copy(update={"recorded": None})
            holdout = holdout.model_copy(update={"predictions": [], "score": score, "total": total})
        mended = self.mended_outlook
        if mended and mended.held_out and mended.held_out.rows == 1:
            mended = mended.model_copy(update={"held_out": None, "held_out_miss": None})
        return self.model_copy(
            update={"charts": None, "holdout": holdout, "mended_outlook": mended}
        )

    def _repr_html_(self) -> str:
        from reportgen.publish.documents import summary_html

        return summary_html(self)

    def __repr__(self) -> str:
        verdicts = ", ".join(f"{name}={found.status}" for name, found in self.model.checks.items())
        return f"<Analysis {self.selected}: {self.model.formula}; {verdicts}>"

    __str__ = __repr__
