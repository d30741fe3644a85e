"""The first config, as commented YAML."""

import os
import textwrap
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from reportgen.blocks.numerics import steady_numerics
from reportgen.errors import DataError, listing
from reportgen.formulas.tree import quote_name
from reportgen.reading.numbers import number_text
from reportgen.starter.choosing import Plan, plan_for
from reportgen.starter.outcomes import Outcome, outcome_of
from reportgen.starter.sampling import FileSample, sample_file

_ROLE_NOTES = {
    "id": "names the rows in plots and tables",
    "order_by": "the time column, for lags, seasons and the independence check",
    "panel": "tells the series apart",
}


def _scalar(value: Any) -> str:
    line = yaml.safe_dump(
        [value], default_flow_style=True, sort_keys=False, allow_unicode=True, width=10**9
    )
    return line.strip()[1:-1]


def _comment(text: str) -> list[str]:
    return [
        "# " + line
        for line in textwrap.wrap("".join(c if c.isprintable() else " " for c in text), 96)
    ]


def _data(data: str, folder: Path, options: Mapping[str, Any], sample: FileSample) -> list[str]:
    try:
        path = Path(
            os.path.relpath(Path(data).parent.resolve() / Path(data).name, folder.resolve())
        ).as_posix()
    except ValueError:  # on another drive
        path = Path(data).absolute().as_posix()
    if not (options or sample.missing_codes):
        return [f"data: {_scalar(path)}"]
    lines = [
        "data:",
        *(f"  {key}: {_scalar(value)}" for key, value in {"path": path, **options}.items()),
    ]
    if sample.missing_codes:
        codes = ", ".join(map(number_text, sample.missing_codes))
        lines.append(
            f"  missing: [{codes}]  # repeated and far from the other values; [] keeps them as real"
        )
    return lines


def _family(outcome: Outcome) -> list[str]:
    if not outcome.note:
        return []
    lines = [*_comment(outcome.note + "."), f"family: {outcome.family.name}"]
    if outcome.exposure:
        lines += _comment(
            f"offset() makes each model one of the rate per unit of {outcome.exposure}."
        )
    if outcome.exposure and outcome.has_unexposed:
        lines.append(f"where: {_scalar(f'{quote_name(outcome.exposure)} > 0')}")
    return lines


def _models(plan: Plan, models: Mapping[str, Any]) -> list[str]:
    lines = _comment(
        "Candidates, in R's notation: log(x), I(x^2), a * b. The lowest BIC is selected."
    )
    lines.append("models:")
    lines += [f"  {_scalar(name)}: {_scalar(formula)}" for name, formula in models.items()]
    if plan.predictors:
        lines += _comment(
            "auto() searches its columns for the predictors, curves and interactions that pay. "
            "A term outside it always stays, so move those that you believe in: y ~ a + auto(b, c)."
        )
    for group in dict.fromkeys(group for _, group in plan.reversals):
        numbers = listing([number for number, own in plan.reversals if own == group])
        lines += _comment(
            f"With {numbers}, the response goes one way overall and the other way within each "
            f"{group}. A model without {group} would mislead."
        )
    lines += _comment("Take out any predictor that was calculated from the response.")
    if plan.seasons:
        lines += _comment(f"The response has seasons, which {listing(plan.seasons)} allows for.")
    if any(" | " in str(formula) for formula in models.values()):
        lines += _comment(f"After |, each {listing(plan.absorbed)} gets a level of its own.")
    if plan.maybe_codes:
        lines += _comment(
            f"Where the numbers are only codes, write factor(NAME): {listing(plan.maybe_codes)}?"
        )
    by_reason: dict[str, list[str]] = {}
    for name, reason in plan.left_out.items():
        by_reason.setdefault(reason.rstrip("."), []).append(name)
    for reason, names in by_reason.items():
        lines += _comment(f"Left out: {listing(names, most=12)} ({reason}).")
    return lines


def _columns(sample: FileSample, plan: Plan) -> list[str]:
    used = {*plan.roles.values(), *plan.predictors, *plan.absorbed}
    name = _scalar(sample.response.name)
    lines = [
        *_comment("Labels and units make the report's sentences read well."),
        "columns:",
        f"  {name}: {{label: {name}}}  # and perhaps unit: kg",
    ]
    for column, levels in sample.spellings.items():
        if column in used:
            lines.append(
                f"  {_scalar(column)}: "
                f"{{levels: {_scalar(levels)}}}  # merges spellings that differ a little"
            )
    return lines


def starter_config(data: str, response: str, folder: Path, options: Mapping[str, Any]) -> str:
    """`folder` is where the config will be, since its paths are relative to that."""
    with steady_numerics():
        sample = sample_file(data, response, options)
        if len(set(sample.response.known[:10_000].tolist())) < 2 or len(sample.response.known) < 3:
            raise DataError(
                f"{response} needs at least three rows and two different values to be explained."
            )
        outcome = outcome_of(sample)
        others = [seen for seen in sample.others if seen.name != outcome.exposure]
        plan = plan_for(replace(sample, others=others))
    roles = [f"{role}: {_scalar(name)}  # {_ROLE_NOTES[role]}" for role, name in plan.roles.items()]
    if "order_by" not in plan.roles:
        roles.append("# order_by: COLUMN  # if the rows follow each other in time")
    blocks = [
        [
            f"title: {_scalar(f'What explains {response}?')}",
            *_data(data, folder, options, sample),
            *roles,
        ],
        [*_family(outcome), *_models(plan, outcome.models(plan.models, sample.response.name))],
        _columns(sample, plan),
    ]
    return "\n\n".join("\n".join(lines) for lines in blocks) + "\n"
