"""What a scenario would bring, in words."""

import re
from dataclasses import replace

from reportgen.document.sentences.effects import subject_of
from reportgen.document.sentences.outlook import (
    difference_text,
    is_averaged,
    summed,
    total_name,
)
from reportgen.document.sentences.scenario_changes import scenario_changes
from reportgen.document.sentences.sizes import Size, outcome_size
from reportgen.document.text import Text
from reportgen.document.wording import Wording
from reportgen.results.predictions import Scenario

_PER = re.compile(r"[ _]per[ _]|每", re.IGNORECASE)


def scenario_name(scenario: Scenario) -> str:
    return scenario.name.replace("_", " ")


def _is_of_rates(w: Wording, scenario: Scenario) -> bool:
    """Passengers per day, added up over routes and years, would be no quantity at all."""
    name = w.axis_title(w.model.response.original)
    is_rate = bool(_PER.search(name)) and not w.model.response.is_chance
    return is_rate and scenario.applies_to == "fitted"


def scenario_subject(w: Wording, scenario: Scenario) -> Text:
    if scenario.rows == 1:
        return subject_of(w, w.model.response)
    is_mean = _is_of_rates(w, scenario)
    return w.t("outlook.of.mean", response=w.outcome()) if is_mean else total_name(w)


def scenario_size(w: Wording, scenario: Scenario) -> Size:
    values = scenario.difference, scenario.conf_low, scenario.conf_high
    if _is_of_rates(w, scenario):
        estimate, low, high = (value and value / scenario.rows for value in values)
        return outcome_size(w, estimate, low, high, is_difference=True)
    return summed(w, scenario.rows, *values, is_difference=True)


def scenario_rows(w: Wording, scenario: Scenario) -> Text:
    kind = "new_rows" if scenario.applies_to == "predict" else "fitted_rows"
    return w.t(f"outlook.{kind}", count=scenario.rows)


def return_sentence(w: Wording, scenario: Scenario) -> Text:
    """What each unit of the changed column brings."""
    if not (scenario.per_unit and scenario.is_clear) or is_averaged(w):
        return Text()
    (name,), size = scenario.moved, outcome_size(w, *scenario.per_unit, is_difference=True)
    if w.model.response.event is not None:
        size = replace(size, unit=w.points._replace(times=100))
    one = w.in_units("1", name, difference=True)
    return w.t(
        "outlook.per_unit" if str(one) != "1" else "outlook.per_bare_unit",
        size=size.with_span(is_signed=True),
        one=one,
        label=w.label(name),
    )


def beyond_sentence(w: Wording, scenario: Scenario) -> Text:
    count = scenario.rows_beyond
    return w.t("predictions.scenarios.beyond", count=count) if count else Text()


def scenario_sentence(w: Wording, scenario: Scenario) -> Text:
    size = scenario_size(w, scenario)
    spans_zero = (size.low or 0) * (size.high or 0) < 0
    key = (
        "scenario"
        if scenario.is_clear
        else "scenario_unclear"
        if spans_zero
        else "scenario_baseless"
    )
    return w.t(
        f"outlook.{key}",
        name=scenario_name(scenario),
        changes=scenario_changes(w, scenario),
        total=scenario_subject(w, scenario),
        rows=scenario_rows(w, scenario),
        difference=difference_text(w, size, scenario.unchanged, scenario.difference),
        span=size.full_span(is_signed=True) or size.signed,
    )
