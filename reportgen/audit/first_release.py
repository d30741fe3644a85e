"""What reports of the first release hold, and what their configs left unsaid."""

from dataclasses import replace
from typing import Any

from reportgen.config.schema import Config
from reportgen.inference.covariance import Estimator
from reportgen.inference.estimators.clustered import Clustered
from reportgen.results.analysis import Analysis
from reportgen.results.record import Place
from reportgen.settings.data import Data

# Keys that came later, with the value that gives the first release's behaviour.
_UNSAID = {"family": "gaussian"}

_TOTALS = ("Total", "Totals", "Sum", "Average", "Mean")

_PREDICTION = "mean recorded error outside"
# Fields are never removed, so every release writes these. A file that lacks one of the others,
# which have no default, doesn't open at all.
_WRITTEN = {
    "": "params group snapshot changes",
    "errors": "cluster clusters lag",
    "data.excluded.*": "rows notes",
    "data.columns.*": "unit min q1 median mean q3 max sd two_valued level_count levels",
    "choice": "margin close passed_elsewhere",
    "models": "*",
    "models.*": "remedies predictions",
    "models.*.coefficients.*": "estimate std_error statistic p_value conf_low conf_high",
    "models.*.checks": "collinearity linearity normality homoscedasticity independence",
    "models.*.checks.*": "tests departures evidence size limit waiver vif inflation",
    "models.*.checks.*.vif": "*",
    "models.*.checks.*.tests": "reset shapiro_wilk jarque_bera breusch_pagan durbin_watson "
    "breusch_godfrey",
    "models.*.checks.*.tests.*": "statistic df df_residual p_value variant reason",
    "models.*.predictions.*": _PREDICTION,
    "predictions.*": _PREDICTION,
    "holdout.predictions.*": _PREDICTION,
    "prediction_summary": "file sha256",
    "provenance": "report_id templates",
}


class FirstConfig(Config):
    """For what the first release did, and no key can ask for."""

    @property
    def estimator(self) -> Estimator:
        usual = super().estimator
        return replace(usual, withholds=False) if isinstance(usual, Clustered) else usual


class FirstData(Data):
    casts_to_doubles = True


def reading_as_at_first(config: Config) -> Config:
    return config.model_copy(update={"data": FirstData.model_construct(**dict(config.data))})


def every_release_writes(place: Place) -> bool:
    def matches(pattern: list[str]) -> bool:
        return len(pattern) == len(place) and all(
            step in ("*", actual) for step, actual in zip(pattern, place, strict=True)
        )

    return any(
        matches([*filter(None, holder.split(".")), name])
        for holder, names in _WRITTEN.items()
        for name in names.split()
    )


def with_first_defaults(settings: dict[str, Any], reported: Analysis) -> dict[str, Any]:
    unsaid = {key: value for key, value in _UNSAID.items() if key in Config.model_fields}
    if settings.get("order_by"):
        unsaid["time_step"] = "row"
    if isinstance(holdout := settings.get("holdout"), dict):
        holdout.setdefault("refit", False)
    # It told fewer spellings of numbers and dates from text, so the report says what each was.
    columns = with_column_keys(settings.get("columns"), "type", reported.data.column_types)
    return (
        unsaid | settings | {"columns": columns, "data": _as_read(settings.get("data"), reported)}
    )


def _as_read(options: Any, reported: Analysis) -> dict[str, Any]:
    layout = reported.data.layout
    has_totals = any(entry.reason == "totals_row" for entry in reported.data.excluded)
    encoding = (
        layout.encoding if layout.encoding and not layout.encoding.startswith("utf") else None
    )
    filters = str(reported.provenance.config.get("where"))
    found = {
        "level_order": "alphabetical",
        "comment": "none",
        "missing": [],
        "sheet": layout.sheet if len(reported.data.files) == 1 else None,
        "encoding": encoding if len(reported.data.files) == 1 else None,
        # It took a last row with such a label for a total, whatever its figures.
        "totals": [label for label in _TOTALS if has_totals and label not in filters],
    }
    given = options if isinstance(options, dict) else {}
    return given | {key: value for key, value in found.items() if given.get(key) is None}


def with_column_keys(columns: Any, key: str, values: dict[str, str]) -> dict[str, Any]:
    """The config's `columns`, which may spell a name in another case, with `key` set."""
    changed = dict(columns) if isinstance(columns, dict) else {}
    spelled = {name.casefold(): name for name in changed}
    for name, value in values.items():
        entry = name if name in changed else spelled.get(name.casefold(), name)
        others = changed.get(entry)
        changed[entry] = (others if isinstance(others, dict) else {}) | {key: value}
    return changed
