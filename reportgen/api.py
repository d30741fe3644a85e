"""The Python interface."""

from reportgen.blocks.numerics import steady_numerics
from reportgen.config.loading import ConfigSource, load_config
from reportgen.pipeline import Job, analyse, read
from reportgen.results.analysis import Analysis


def analyze(config: ConfigSource, data: object = None) -> Analysis:
    """Fit, compare and check the models. Nothing is drawn or written.

    `config` is a path or a dict. `data` is a DataFrame or a path, in place of the config's.
    """
    job = Job(*load_config(config), data)
    with steady_numerics():
        return analyse(job, *read(job), sinks={})
