"""What a scenario would bring, in words."""

from dataclasses import replace

from reportgen.document.sentences.effects import subject_of
from reportgen.document.sentences.outlook import (
    difference_text,
    is_share,
    summed,
    total_name,
)
from reportgen.document.sentences.scenario_changes import scenario_changes
from reportgen.document.sentences.sizes import Size, outcome_size
from reportgen.document.text import Text
from reportgen.document.wording import Wording
from reportgen.results.predictions import Scenario


def scenario_name(scenario: Scenario) -> str:
    return scenario.name.replace("_", " ")


def scenario_size(w: Wording, scenario: Scenario) -> Size:
    values = scenario.difference, scenario.conf_low, scenario.conf_high
    return summed(w, scenario.rows, *values, is_difference=True)


def scenario_rows(w: Wording, scenario: Scenario) -> Text:
    kind = "new_rows" if scenario.applies_to == "predict" else "fitted_rows"
    return w.t(f"outlook.{kind}", count=scenario.rows)


def return_sentence(w: Wording, scenario: Scenario) -> Text:
    """What each unit of the changed column brings."""
    if not (scenario.per_unit and scenario.is_clear) or is_share(w):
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
        total=total_name(w) if scenario.rows > 1 else subject_of(w, w.model.response),
        rows=scenario_rows(w, scenario),
        difference=difference_text(w, size, scenario.unchanged, scenario.difference),
        span=size.span(is_signed=True) or size.signed,
    )
