"""The Python interface."""

import os
from collections.abc import Iterable, Mapping

from reportgen.analysis.pipeline import analyse, read
from reportgen.config.loading import ConfigSource
from reportgen.errors import ConfigError
from reportgen.publish.formats import DEFAULT
from reportgen.publish.publication import Publication
from reportgen.publish.publisher import history_of
from reportgen.publish.request import job_of, name_of, on_engine, publish
from reportgen.results.analysis import Analysis

__all__ = ["Analysis", "analyze", "run"]


def analyze(
    config: ConfigSource,
    data: object = None,
    *,
    params: Mapping[str, object] | None = None,
    scheduler: str | None = None,
) -> Analysis:
    """Fit, compare and check the models. Nothing is drawn, written or sent.

    `config` is a path or a dict. `data` is a DataFrame or a path, in place of the config's.
    """
    with on_engine(job_of(config, data, params or {}), scheduler) as job:
        if job.config.by:
            raise ConfigError(
                "analyze() gives one analysis, but by asks for one per group. "
                "Use run(), or choose a group with where."
            )
        binding, intake = read(job)
        history = history_of(job, name_of(config), intake)
        return analyse(job, binding, intake, past=history.past() if history else None)


def run(
    config: ConfigSource,
    out: str | os.PathLike[str] = "reports",
    *,
    data: object = None,
    format: str | Iterable[str] = DEFAULT,
    params: Mapping[str, object] | None = None,
    scheduler: str | None = None,
) -> Publication:
    """Do what `reportgen run` does, and raise where it would exit with an error."""
    job = job_of(config, data, params or {})
    publication = publish(job, name_of(config), out, format, params or {}, scheduler)
    if error := publication.error():
        raise error
    return publication
