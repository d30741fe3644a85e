"""Whether the predictors reinforce each other, in words."""

from reportgen.document.numbers import degrees, fixed, p_text
from reportgen.document.text import (
    Text,
    text_of,
)
from reportgen.document.wording import Wording
from reportgen.results.answers import Interaction


def _interaction(w: Wording, found: Interaction) -> list[Text]:
    t, key, pairs = w.t, "questions.synergy", w.analysis.answers.pairs_tested
    test = text_of(p_text(found.p_value))
    if found.statistic is not None and found.in_model:
        is_normal = found.df is None and w.model.fit.df_inference is None
        df, form = degrees(found.df or w.model.fit.df_inference), "z_test" if is_normal else "test"
        test = t(f"{key}.{form}", statistic=fixed(found.statistic), df=df, p=test)
    if found.in_model:
        pairs = sum(other.in_model for other in w.analysis.answers.interactions)
    if pairs > 1:
        test = t(f"{key}.allowing", test=test, count=pairs)
    said = [
        t(
            f"{key}.{found.direction or 'depends'}",
            one=w.label(found.columns[0]),
            two=w.labels(found.columns[1:] or found.columns),
            test=test,
        )
    ]
    if found.r_squared_with is not None:
        before, after = fixed(found.r_squared_without, 3), fixed(found.r_squared_with, 3)
        if before == after:
            before, after = fixed(found.r_squared_without, 6), fixed(found.r_squared_with, 6)
        kind = "in_model" if found.in_model else "not_in_model"
        said.append(t(f"{key}.{kind}", term=w.term(found.term), before=before, after=after))
    return said


def _in_mended_model(w: Wording) -> Text:
    """The effects that are quoted may depend on each other, though no plain product is clear."""
    declared = [set(one.columns) for one in w.analysis.answers.interactions if one.in_model]
    pairs = (
        (p.column, other)
        for p in w.analysis.answers.ranked(w.analysis.focus)
        if p.basis and p.basis.formula
        for effect in p.effects
        for other in effect.given
        if not any({p.column, other} <= own for own in declared)
    )
    if (pair := next(pairs, None)) is None:
        return Text()
    return w.t("questions.synergy.mended", one=w.label(pair[0]), two=w.column_or_term(pair[1]))


def synergy(w: Wording) -> Text:
    t, answers, key = w.t, w.analysis.answers, "questions.synergy"
    if len(w.model.predictors) < 2:
        return t(f"{key}.single")
    if w.model.fit.exact:
        return t(f"{key}.exact")
    tested = [found for found in answers.interactions if found.p_value is not None]
    if significant := [found for found in tested if found.significant]:
        others = t.listed([w.term(found.term) for found in significant[1:]], 3)
        return t.sentences(
            *_interaction(w, significant[0]), t(f"{key}.others", pairs=others) if others else None
        )
    if mended := _in_mended_model(w):
        return mended
    if not tested:
        return t(f"{key}.untested")
    best = tested[0]
    if best.in_model:
        count, p = sum(one.in_model for one in answers.interactions), text_of(p_text(best.p_value))
        p = t(f"{key}.allowing", test=p, count=count) if count > 1 else p
        return t(f"{key}.declared_unclear", pair=w.term(best.term), p=p)
    return t(
        f"{key}.none",
        count=answers.pairs_tested,
        pair=w.labels(best.columns) if len(set(best.columns)) > 1 else w.term(best.term),
        p=p_text(best.p_value),
    )
