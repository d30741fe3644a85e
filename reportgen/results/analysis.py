"""The whole analysis: everything before it computes, and everything after it only reads."""

from typing import Any, Literal

from reportgen.results.answers import Answers
from reportgen.results.charts import Charts
from reportgen.results.data import ColumnSummary, DataSummary
from reportgen.results.models import Choice, Comparison, Errors, ModelResult
from reportgen.results.predictions import Holdout, Prediction, PredictionSummary
from reportgen.results.record import Record


class Provenance(Record):
    created: str  # UTC
    config_name: str
    config_sha256: str
    config: dict[str, Any]  # with its defaults filled in
    versions: dict[str, str]


class Analysis(Record):
    schema_version: Literal[1] = 1
    title: str | None
    author: str | None
    purpose: str | None
    confidence: float
    errors: Errors
    data: DataSummary
    selected: str
    choice: Choice
    comparisons: list[Comparison]
    models: dict[str, ModelResult]
    answers: Answers
    predictions: list[Prediction]
    prediction_summary: PredictionSummary | None
    holdout: Holdout | None
    changes: None = None
    provenance: Provenance
    charts: Charts | None

    @property
    def model(self) -> ModelResult:
        return self.models[self.selected]

    def column(self, name: str) -> ColumnSummary:
        return next(column for column in self.data.columns if column.name == name)

    def role(self, role: str) -> ColumnSummary | None:
        return next((column for column in self.data.columns if role in column.roles), None)

    def to_dict(self) -> dict[str, Any]:
        """The results file's content."""
        return self.model_dump(mode="json")

    def _repr_html_(self) -> str:
        from reportgen.render.html import summary_html

        return summary_html(self)

    def __repr__(self) -> str:
        verdicts = ", ".join(f"{name}={found.status}" for name, found in self.model.checks.items())
        return f"<Analysis {self.selected}: {self.model.formula}; {verdicts}>"

    __str__ = __repr__
