"""Making a first page from a table, as text."""

import numpy as np
from helpers import simulated

import reportgen
from reportgen.document.appearance import Appearance
from reportgen.document.assembly import report_of
from reportgen.document.wording import Wording
from reportgen.settings.report import Report
from reportgen.writers.plain_text import summary_text, text_of_blocks

TABLE = simulated()
IN_ORDER = {"order_by": "t"}


def wording(data, *formulas, **config):
    config["models"] = {f"m{number}": formula for number, formula in enumerate(formulas, 1)}
    analysis = reportgen.analyze(config, data=data)
    return Wording(analysis, Appearance(Report(**config.get("report", {}))))


def first_page(*arguments, **config):
    return summary_text(wording(*arguments, **config))


def whole(w):
    return "\n".join(text_of_blocks(section.blocks) for section in report_of(w).sections)


def noise(rows, seed=0):
    return np.random.default_rng(seed).normal(size=rows)
