"""Whether the stored results are the recomputed ones."""

import re
from collections.abc import Sequence
from typing import Any

from reportgen import version
from reportgen.analysis.conclusions import concluded
from reportgen.audit.checklist import Area
from reportgen.audit.differences import TOLERANCE, Discrepancies
from reportgen.audit.first_release import every_release_writes
from reportgen.audit.reports import StoredReport
from reportgen.errors import listing
from reportgen.results.analysis import Analysis
from reportgen.results.data import MOST_CORRELATED
from reportgen.results.predictions import Prediction
from reportgen.results.record import Place, places_by_rules


def check_results(
    report: StoredReport, recomputed: Analysis, predict: str | None, found: Area
) -> None:
    reported = report.analysis
    if isinstance(file := reported.provenance.config.get("predict"), str) and predict is None:
        found.unchecked.append(
            f"{file} was not given with --predict, so its predictions were redone from the inputs "
            "that the report lists, and their totals were not checked"
        )
        recomputed = _with_reported_inputs(recomputed, reported)
    recomputed = _with_reported_file_name(recomputed, reported)
    if reported.charts is None:
        recomputed = recomputed.without_rows()
    passed_over = set[Place]()
    if report.has_other_rules:
        passed_over.update(places_by_rules(recomputed))
        found.unchecked.append(
            "its verdicts, remedies, cautions and claims, its choice of model, its effects, "
            "its intervals for single outcomes and its charts "
            f"follow version {reported.provenance.rules} of the rules, and this release has "
            f"version {version.RULES}; {report.release} can check them"
        )
    if report.is_of_other_release:
        passed_over.add(("provenance", "config"))  # its keys and defaults are that release's
        if len(reported.data.correlations.columns) > MOST_CORRELATED:
            passed_over.add(("data", "correlations"))
            found.unchecked.append("this release keeps fewer of its columns' correlations")
        # The first release also named some rows that were filtered or held out.
        excluded = enumerate(recomputed.data.excluded)
        passed_over.update(("data", "excluded", n, "rows") for n, one in excluded if not one.rows)
    compared = Discrepancies(passed_over, in_any_order=report.is_of_other_release)
    computed = recomputed.to_dict() | {"provenance": _whole_provenance(reported, recomputed)}
    compared.compare(report.stored, computed)
    found.differences += compared.differing
    _note_unmatched(report, compared, found)
    but = "apart from what follows, " if found.unchecked else ""
    found.confirmed = f"{but}every figure was recomputed, and agrees to a relative {TOLERANCE:g}"


def _note_unmatched(report: StoredReport, compared: Discrepancies, found: Area) -> None:
    """Between releases a field may have been added. It may also have been deleted by a forger."""
    is_foreign = report.is_of_other_release or report.has_other_rules
    added = []
    for place, path in compared.lacking.items():
        if is_foreign and not every_release_writes(place):
            added.append(path)
        else:
            found.differences.append(f"{path}: the report lacks it")
    if not is_foreign:
        found.differences += [f"{path}: the recomputation lacks it" for path in compared.surplus]
        return
    for paths, holder in ((added, "this release"), (compared.surplus, "the report")):
        if fields := list(dict.fromkeys(re.sub(r"\[.*?\]", "[]", path) for path in paths)):
            found.unchecked.append(f"only {holder} has {listing(fields)}")


def _whole_provenance(reported: Analysis, recomputed: Analysis) -> dict[str, Any]:
    """The report's own, which nothing can recompute, but with every entry that it should have."""

    def completed(stated: Any, usual: Any) -> Any:
        if not (isinstance(stated, dict) and isinstance(usual, dict)):
            return stated
        return usual | {key: completed(value, usual.get(key)) for key, value in stated.items()}

    usual = recomputed.provenance.model_dump(mode="json")
    usual["config"].pop("data", None)  # it names the auditor's file
    whole: dict[str, Any] = completed(reported.provenance.model_dump(mode="json"), usual)
    whole["config"].pop("email", None)  # never written, and passed over in the recomputation
    whole["versions"] = {name: whole["versions"][name] for name in usual["versions"]}
    return whole


def _with_reported_file_name(recomputed: Analysis, reported: Analysis) -> Analysis:
    """The file of rows to predict may have been renamed."""
    now, then = recomputed.prediction_summary, reported.prediction_summary
    if not (now and now.file and then and then.file):
        return recomputed
    renamed = now.model_copy(update={"file": then.file})
    return recomputed.model_copy(update={"prediction_summary": renamed})


def _with_reported_inputs(recomputed: Analysis, reported: Analysis) -> Analysis:
    """Rows rebuilt from the report have lost their ids' column and their unreadable cells."""

    def restored(now: Sequence[Prediction], then: Sequence[Prediction]) -> list[Prediction]:
        return [
            old
            if new.fit is None and old.fit is None
            else new.model_copy(update={"id": old.id, "inputs": old.inputs})
            for new, old in zip(now, then, strict=False)
        ]

    models = {
        name: model.model_copy(
            update={"predictions": restored(model.predictions, reported.models[name].predictions)}
        )
        for name, model in recomputed.models.items()
        if name in reported.models
    }
    changed = {
        "predictions": restored(recomputed.predictions, reported.predictions),
        "prediction_summary": reported.prediction_summary,
        "models": recomputed.models | models,
    }
    return concluded(recomputed.model_copy(update=changed))
