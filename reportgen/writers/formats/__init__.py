"""One module for each output format, named as `--format` names it.

Its `write` takes a `Manuscript` and gives the file's bytes. It is imported only when asked for.
"""

from reportgen.errors import OutputError


class FormatUnavailable(OutputError):
    """This machine can't write the format at all. The run still writes the others."""
