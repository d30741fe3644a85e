"""What the search of an auto() found, and how steady that is."""

from reportgen.document.blocks import PageBlocks, Paragraph
from reportgen.document.numbers import number
from reportgen.document.tables import Cell, Table, row
from reportgen.document.text import Text, code, text_of
from reportgen.document.wording import Wording
from reportgen.formulas.parsing import parse_formula
from reportgen.results.models import ModelResult
from reportgen.results.search import SearchSummary

_NAMED = 12


def _how(w: Wording, model: ModelResult, search: SearchSummary) -> Text:
    t, error = w.t, model.fit.loo_rmse
    errors = {"error": number(error), "naive": number((error or 0) / (search.optimism or 1))}
    return t.sentences(
        t("search.how", count=len(search.offered), rows=t.rows(search.rows)),
        t("search.sampled") if search.rows < model.fit.n else None,
        t(f"search.repeated.{search.split}", folds=search.folds),
        t("search.error", **errors) if error and not model.fit.exact else None,
        t(
            "search.scale",
            response=code(model.response.code),
            kept=search.same_scale,
            folds=search.folds,
        )
        if len(search.responses) > 1
        else None,
    )


def _left_out(w: Wording, search: SearchSummary) -> Text:
    t, by_reason = w.t, dict[str, list[Text]]()
    for own in search.unkept:
        label = text_of(w.label(own.column))
        counted = t(
            "with_note", text=label, note=t("search.of", kept=own.folds, folds=search.folds)
        )
        reason = own.reason or ("sometimes" if own.folds else "never")
        by_reason.setdefault(reason, []).append(counted if own.folds else label)
    return t.sentences(
        *(t(f"search.unkept.{why}", labels=t.listed(own, _NAMED)) for why, own in by_reason.items())
    )


def _kept(w: Wording, name: str, search: SearchSummary) -> Table:
    t = w.t
    return Table(
        f"{name} search",
        t("search.table.caption", name=t.model(name)),
        [t("search.table.term"), t("search.table.kept")],
        "lr",
        [
            row(
                w.term(own.term),
                Cell(t("search.of", kept=own.folds, folds=search.folds), own.folds),
            )
            for own in search.terms
        ],
        note=t("search.table.note"),
    )


def blocks(w: Wording, name: str) -> PageBlocks:
    t, model = w.t, w.analysis.models[name]
    if (search := model.search) is None:
        return
    yield Paragraph(t("search.formula", formula=code(model.expanded)))
    yield Paragraph(
        t.sentences(_how(w, model, search), _left_out(w, search), *_directives(w, model))
    )
    if search.terms:
        yield _kept(w, name, search)


def _directives(w: Wording, model: ModelResult) -> list[Text]:
    formula = parse_formula(model.expanded)
    listed = {"bounded": formula.bounded, "filled": formula.filled}
    return [w.t(f"search.{key}") for key, names in listed.items() if names]
