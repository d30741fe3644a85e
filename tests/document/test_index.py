"""The index of a grouped run says whether the groups differ."""

import re

import docx
import numpy as np
import pandas as pd
import pytest
from helpers import needs_pdf, simulated, visible, write_job
from pypdf import PdfReader
from scipy import stats

import reportgen
from reportgen.analysis.group_contrasts import contrasts, effects_of
from reportgen.results.answers import Effect
from reportgen.results.groups import GroupEffect
from reportgen.results.models import Response

RESPONSE = Response(code="y", original="y", columns=["y"], scale="original")


def group(values, step=1):
    """Whose effect is the mean of `values`."""
    low, high = stats.ttest_1samp(values, 0).confidence_interval()
    ends = {"estimate": values.mean() * step, "conf_low": low * step, "conf_high": high * step}
    effect = Effect(column="x", kind="step", step=step, p_value=None, **ends)
    facts = {"is_clear": True, "confidence": 0.95, "df": len(values) - 1, "sway": 1}
    return {"x": [GroupEffect(effect=effect, response=RESPONSE, **facts)]}


def test_two_groups_are_compared_by_welchs_test_whatever_their_steps():
    rng = np.random.default_rng(0)
    one, two = rng.normal(1, 1, 12), rng.normal(2, 3, 30)
    (found,) = contrasts([group(one), group(two, step=10)], [], 0.95)
    assert found.p_value == pytest.approx(stats.ttest_ind(one, two, equal_var=False).pvalue)
    assert [own.effect.estimate for own in found.effects] == pytest.approx([one.mean(), two.mean()])


def test_it_ranks_the_focus_and_names_the_groups_that_need_attention(tmp_path):
    extra = {"North": 0, "South": 3, "East": 1}
    table = pd.concat(
        simulated(60, seed).assign(store=name, y=lambda t, more=more: t.y + more * t.x)
        for seed, (name, more) in enumerate(extra.items())
    )
    table["y"] += (table.store == "East") * (table.x - 10) ** 2
    job = write_job(tmp_path, table, by="store", focus="x", predict=[{"x": 9, "z": 2, "g": "a"}])
    reportgen.run(job, tmp_path, format="json")
    index = visible((tmp_path / "index.html").read_text("utf-8"))
    assert re.search(
        r"x and y really differs.* from \+5\.\d+ in South to \+[12]\.\d+ in North", index
    )
    assert re.search("lower .* in z. That one figure serves for all 3 groups", index)
    assert "Needing attention: East." in index


def test_a_percentage_of_a_rate_is_not_ranked_against_units():
    (rate,) = group(np.arange(10.0))["x"]
    rate = rate.model_copy(update={"response": RESPONSE.model_copy(update={"exposure": ["t"]})})
    (found,) = contrasts([group(np.arange(10.0) - 50), {"x": [rate]}], [], 0.95)
    assert (len(found.ranking), found.p_value) == (1, None)


def test_a_lone_group_is_compared_with_nothing(tmp_path):
    job = write_job(tmp_path, simulated(40).assign(store="North"), by="store")
    reportgen.run(job, tmp_path, format="json")
    index = visible((tmp_path / "index.html").read_text("utf-8"))
    assert "1 report was written" in index
    assert "The groups" not in index


def test_it_names_the_groups_that_it_leaves_out_and_quotes_no_unclear_figure(tmp_path):
    extra = {"North": -2, "South": 3, "East": 0}
    table = pd.concat(
        simulated(60, seed).assign(store=name, y=lambda t, more=more: t.y + more * t.x)
        for seed, (name, more) in enumerate(extra.items())
    )
    table["y"] += (table.store == "East") * (table.x - 10) ** 2
    job = write_job(tmp_path, table, by="store", focus="x", title="Does x pay?")
    reportgen.run(job, tmp_path, format="json")
    index = visible((tmp_path / "index.html").read_text("utf-8"))
    assert "in South to nothing clear in North" in index
    assert "East is left out, since its report measures the effect of x in another way" in index
    assert "Does x pay? (by store)" in index


def test_a_slope_that_changed_is_compared_over_the_whole_period():
    table = simulated(120).assign(y=lambda t: t.y + 2 * (t.t >= 60) * (t.x - 10))
    analysis = reportgen.analyze({"models": {"m": "y ~ x + z"}, "order_by": "t"}, data=table)
    (found,) = effects_of(analysis)["x"]
    assert found.has_shifted
    assert found.effect.estimate / found.effect.step == pytest.approx(3, abs=0.4)


@needs_pdf
@pytest.mark.slow
def test_it_comes_in_the_formats_of_its_reports(tmp_path):
    report = {"sections": []}
    job = write_job(tmp_path, simulated(60), by="g", models={"m": "y ~ x"}, report=report)
    reportgen.run(job, tmp_path, format="pdf,docx")
    assert "3 reports were written" in PdfReader(tmp_path / "index.pdf").pages[0].extract_text()
    paragraphs = docx.Document(tmp_path / "index.docx").paragraphs
    assert any("3 reports were written" in paragraph.text for paragraph in paragraphs)


def test_forecasts_lead_with_their_sum(tmp_path):
    levels = {"North": 100, "South": 300}
    table = pd.concat(
        simulated(60, seed).assign(store=name, y=lambda t, level=level: level + t.z / 100)
        for seed, (name, level) in enumerate(levels.items())
    )
    config = {"models": {"m": "y ~ t"}, "order_by": "t", "predict": [{"t": 60}, {"t": 61}]}
    reportgen.run(write_job(tmp_path, table, by="store", **config), tmp_path, format="json")
    index = visible((tmp_path / "index.html").read_text("utf-8"))
    assert re.search(r"For t 60 to 61, the 2 groups together expect total y of about 800\.", index)
    assert re.search(r"from 600\.\d+ in South to 200\.\d+ in North", index)
