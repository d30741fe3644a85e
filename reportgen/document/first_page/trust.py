"""What the results can be used for, the cautions that matter most, and the checks at a glance."""

from reportgen.document import numbers
from reportgen.document.blocks import Bullets, Heading, PageBlocks, Paragraph, Tile, Tiles
from reportgen.document.sections.ranking import gains_sentence, held_out_score
from reportgen.document.sentences.bases import ranges_sentence
from reportgen.document.sentences.cautions import caution_sentence
from reportgen.document.sentences.findings import gist, verdict_of
from reportgen.document.sentences.outlook import miss_text, typical_miss
from reportgen.document.sentences.remedies import best_remedy, remedy_name
from reportgen.document.sentences.search import search_sentence
from reportgen.document.sentences.sizes import outcome_size
from reportgen.document.sentences.terms import absorbed_slots
from reportgen.document.text import Text
from reportgen.document.wording import Wording
from reportgen.results.checks import Remedy


def _of_effects(w: Wording) -> Text:
    t, use = w.t, w.conclusions.brief.effects_use
    association = t("summary.association") if use not in ("none", "void") else None
    return t.sentences(t("brief.use.effects"), t(f"brief.use.effects_{use}"), association)


def _backtest(w: Wording) -> Text:
    found = w.analysis.forecast_method and w.analysis.forecast_method.backtest
    if not (found and found.best_naive_error):
        return Text()
    ratio = (found.error or 0) / found.best_naive_error
    key = "brief.use.backtest_" + ("better" if ratio < 1 else "worse")
    return w.t(key, origins=found.origins, share=numbers.percent(abs(1 - ratio), 0))


def _lean(w: Wording) -> Text:
    """Later outcomes tend to miss on one side, which their typical miss doesn't show."""
    total = w.analysis.holdout and w.analysis.holdout.total
    if (
        not total
        or w.conclusions.brief.opens_with != "forecast"
        or w.conclusions.brief.tells_holdout
    ):
        return Text()
    if total.recorded is None or total.rows < 2 or not (total.fit and total.fit > 0):
        return Text()
    gap = total.recorded / total.fit - 1
    return w.t(f"brief.use.held_{'above' if gap > 0 else 'below'}", share=abs(gap))


def _of_predictions(w: Wording) -> Text:
    t, use, fit = w.t, w.conclusions.brief.predictions_use, w.model.fit
    said = [t("brief.use.predictions"), t(f"brief.use.predictions_{use}")]
    found, shifted = (
        typical_miss(w),
        [p.column for p in w.analysis.answers.predictors if p.slope_shift],
    )
    if use == "misshapen" and shifted:
        said[1] = t("brief.use.predictions_shifted", labels=w.labels(shifted, 3))
    elif use in ("sound", "rough") and w.conclusions.brief.opens_with == "forecast":
        said[1] = t(f"brief.use.forecasts_{use}")
    if use in ("sound", "rough", "weak", "misshapen") and fit.df_model:
        if fit.tenths and w.model.response.event:
            said.append(gains_sentence(w, held_out_score(w)))
        elif tested := _backtest(w):
            said.append(tested)
        elif found and not found[1] and use != "weak":
            plain = outcome_size(w, found[0].of_average, is_difference=True).value
            said.append(t("brief.use.gain", miss=miss_text(w, found[0]), plain=plain))
        elif w.model.absorbed:
            said.append(t("absorbed.strength_short", **absorbed_slots(w)))
        else:
            said.append(t("brief.use.share", share=fit.r_squared))
    score = w.analysis.holdout and w.analysis.holdout.score
    if score and score.with_interval and use != "void":
        inside = score.with_interval - score.outside
        said.append(t("brief.use.held_out", inside=inside, total=score.with_interval))
        said.append(_lean(w))
    return t.sentences(*said)


def _advice(w: Wording, remedy: Remedy) -> Text:
    is_listed = w.options.sections is None or "assumptions" in w.options.sections
    own = w.t.optional(f"brief.use.remedy_{remedy.kind}" + "_in_file" * (not is_listed))
    return own or w.t("summary.remedy", remedy=remedy_name(w, remedy))


def _alarm(w: Wording) -> Text:
    """The failed checks that change the answer, with the gravest spelled out."""
    t, alarms = w.t, w.conclusions.brief.alarms
    gravest, remedy = alarms[0], best_remedy(w, alarms[0])
    is_refuted = (
        remedy and remedy.kind == "mended" and w.conclusions.brief.mended_predicts_better is False
    )
    spoils = w.conclusions.brief.effects_use == "rough"
    return t.sentences(
        t("summary.fails", count=len(alarms), checks=w.checks(alarms)),
        t(f"summary.consequence.{gravest}") if spoils else t("brief.use.spoils_predictions"),
        _advice(w, remedy) if remedy and not is_refuted else gist(w, gravest),
    )


def _cautions(w: Wording) -> list[Text]:
    brief, cautions = w.conclusions.brief, w.analysis.cautions
    first = [caution_sentence(w, cautions[place]) for place in brief.first_cautions]
    return [_alarm(w), *first] if brief.alarms else first


def use_blocks(w: Wording) -> PageBlocks:
    t, cautions = w.t, _cautions(w)
    if not w.model.fit.exact:
        yield Heading(t("brief.use.title"))
        yield Paragraph(_of_effects(w), "use") if w.model.predictors else None
        yield Paragraph(_of_predictions(w), "use")
    if cautions:
        yield Heading(t("summary.cautions")) if w.model.fit.exact else None
        yield Bullets(cautions, "cautions")


def _checks_note(w: Wording) -> Text:
    t, brief, sections = w.t, w.conclusions.brief, w.options.sections
    calm = [n for n, tone in brief.tones.items() if tone == "calm" and not w.model.checks[n].waiver]
    waived = {
        n: found.waiver for n, found in w.model.checks.items() if found.status in ("warn", "fail")
    }
    where = "questions" if sections is None or "questions" in sections else "file"
    more = len(brief.other_cautions)
    return t.sentences(
        search_sentence(w),
        ranges_sentence(w),
        t("brief.checks.calm") if calm else None,
        t("brief.checks.warn") if "warn" in brief.tones.values() else None,
        *(t("with_end", text=t("checks.waiver", reason=why)) for why in waived.values() if why),
        t(f"brief.checks.more_{where}", count=more) if more else None,
    )


def check_blocks(w: Wording) -> PageBlocks:
    t, checks = w.t, w.model.checks
    yield Heading(t("summary.verdicts", checks=len(checks)))
    yield Tiles("strip", [Tile(verdict_of(w, name), t(f"checks.{name}.name")) for name in checks])
    yield Paragraph(_checks_note(w), "aside")
