"""Which predictors matter: the share of each term, and those that were left out."""

from reportgen.document.numbers import fixed, p_text, percent
from reportgen.document.sentences.terms import absorbed_slots
from reportgen.document.tables import Table, decimals, numeric, p_value, row
from reportgen.document.text import (
    Text,
)
from reportgen.document.wording import Wording
from reportgen.results.answers import LeftOut

NAMED_TERMS = 3
_TABLE_ROWS = 15


def _left_out(w: Wording, entry: LeftOut) -> Text:
    key = "questions.contribution.left_out"
    return w.t(
        w.t.first_of(f"{key}_{w.conclusions.left_out[entry.column]}", key),
        label=w.label(entry.column),
        model=w.t.model(entry.model),
        p=p_text(entry.p_value),
        r=fixed(entry.correlation),
        p_alone=p_text(entry.p_alone),
    )


def contribution_answer(w: Wording) -> Text:
    t, answers, fit = w.t, w.analysis.answers, w.model.fit
    terms, key = answers.contributions, "questions.contribution"
    unclear = [name for name, found in w.conclusions.predictors.items() if found.is_clear is False]
    if not terms:
        said = [t(f"{key}.none")]
    elif len(terms) == 1:
        said = [t(f"{key}.single", label=w.term(terms[0].term))]
        is_level = any(part.level for part in w.model.coefficients[-1].parts)
        stands = not (unclear or any(p.basis or p.slope_shift for p in answers.predictors))
        if terms[0].standardised is not None and stands and not is_level:
            said.append(
                t(f"{key}.standardised", value=fixed(terms[0].standardised), response=w.response())
            )
    else:
        named = terms if len(terms) <= NAMED_TERMS + 1 else terms[:NAMED_TERMS]
        items = [t(f"{key}.item", label=w.term(c.term), share=percent(c.share)) for c in named]
        items += [t(f"{key}.rest", count=len(terms) - len(named))] * (len(named) < len(terms))
        explained = fit.r_squared if fit.centred else fit.r_squared_uncentred
        total = percent((explained or 0) - (answers.absorbed_share or 0))
        by_chance = w.conclusions.relationship in ("unclear", "unsupported")
        said = [
            t(
                f"{key}.{'none_clear' if by_chance else 'ranked'}",
                total=total,
                first=items[0],
                items=t.listed(items),
            )
        ]
        if unclear and not by_chance:
            said.append(t(f"{key}.unclear", labels=w.labels(unclear, last="or")))
    if w.model.absorbed:
        said.insert(0, t("absorbed.contribution", **absorbed_slots(w)))
    left_out = [entry for entry in answers.left_out if entry.column in w.conclusions.left_out]
    if len(left_out) > 2:
        clear = w.labels(name for name, kind in w.conclusions.left_out.items() if kind == "clear")
        kind = "left_out_some" if clear else "left_out_many"
        said.append(t(f"{key}.{kind}", labels=w.labels(e.column for e in left_out), clear=clear))
    else:
        said += [_left_out(w, entry) for entry in left_out]
    return t.sentences(*said)


def contributions_table(w: Wording) -> Table | None:
    t, answers, key = w.t, w.analysis.answers, "questions.table"
    if len(answers.contributions) < 2:
        return None
    # Beside a centred effect goes its own p-value, which differs where a power of it is fitted too.
    tests = {test.term: test.p_value for test in w.model.terms} | {
        c.term: c.p_value for c in answers.standardised
    }
    rows = [
        row(
            w.term(c.term),
            numeric(c.share, percent),
            decimals(c.standardised, 3),
            p_value(tests.get(c.term)),
        )
        for c in answers.contributions
    ]
    if w.model.absorbed:
        share = numeric(answers.absorbed_share, percent)
        rows.insert(0, row(t("absorbed.row", **absorbed_slots(w)), share, "", ""))
    judged = w.conclusions.predictors
    revised = w.labels(name for name in judged if judged[name].revision in ("refuted", "missed"))
    note = t.sentences(
        t(f"{key}.sampled", orders=answers.orders_sampled) if answers.orders_sampled else None,
        t(f"{key}.face_value", labels=revised) if revised else None,
    )
    headers = [t(f"{key}.{name}") for name in ("term", "share", "standardised", "p")]
    return Table("contributions", t(f"{key}.caption"), headers, "lrrr", rows, note, _TABLE_ROWS)
