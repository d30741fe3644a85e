"""The errors that reportgen raises on purpose, each with the command's exit code."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches


class ReportgenError(Exception):
    """Base of every error that names a cause and a fix."""

    exit_code = 1

    def without_rows(self) -> str:
        """The message as an email or an index may carry it."""
        return str(self)


class ConfigError(ReportgenError):
    """The usage, the config or a formula is wrong."""

    exit_code = 2


class DataError(ReportgenError):
    """The data can't be read, breaks its contract, or can't support a model.

    The message may quote rows, so an email or an index has `summary` in its place: the same
    without any row's id or cells. Where there is none, they only point to the log.
    """

    exit_code = 3

    def __init__(self, message: str, summary: str | None = None) -> None:
        super().__init__(message)
        self.summary = summary

    @classmethod
    def quoting_no_row(cls, message: str) -> "DataError":
        return cls(message, summary=message)

    def without_rows(self) -> str:
        return self.summary or (
            "The data can't be used. The cause may quote rows, so only the run's log has it; "
            "reportgen check prints it too."
        )


class OutputError(ReportgenError):
    """An output can't be written or delivered."""

    exit_code = 4


class GateError(ReportgenError):
    """A `fail_on` gate tripped. The report has been written."""

    exit_code = 5


def missing_extra(purpose: str, extra: str) -> ConfigError:
    return ConfigError(
        f"{purpose} needs reportgen's '{extra}' extra. "
        f'In the reportgen folder, run: pip install ".[{extra}]"'
    )


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` most plausibly misspells."""
    folded = {choice.strip().casefold(): choice for choice in choices}
    close = get_close_matches(word.strip().casefold()[:100], list(folded), n=1, cutoff=0.7)
    return folded[close[0]] if close else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    match = nearest(word, choices)
    return f" Did you mean {quoted(match)}?" if match else ""


def quoted(text: object) -> str:
    """A user's text, short enough for a message and with control characters escaped."""
    plain = str(text)
    return repr(plain if len(plain) <= 80 else plain[:77] + "...")


def listing(items: Sequence[object], total: int | None = None, most: int = 8) -> str:
    """'a, b and c', or the first few and a count of the rest."""
    shown = [str(item) for item in items[:most]]
    rest = (len(items) if total is None else total) - len(shown)
    if rest > 0:
        return f"{', '.join(shown)} and {rest:,} more"
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def row_list(rows: Sequence[object], total: int | None = None) -> str:
    return f"{'row' if (total or len(rows)) == 1 else 'rows'} {listing(rows, total)}"


def row_count(count: int) -> str:
    return f"{count:,} {'row' if count == 1 else 'rows'}"
