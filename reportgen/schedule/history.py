"""The folder of earlier runs' results: one numbered file per run, never changed once written."""

import re
from dataclasses import dataclass
from pathlib import Path

from reportgen.errors import DataError, OutputError
from reportgen.results.analysis import Analysis
from reportgen.results.changes import Past
from reportgen.results.storage import read_results

_TREND_RUNS = 23  # with the present one, two years of months


@dataclass(frozen=True)
class History:
    folder: Path  # of one config, or one of its groups

    def _files(self) -> list[Path]:
        try:
            found = [
                path
                for path in self.folder.iterdir()
                if re.fullmatch(r"[0-9]+-.*\.json", path.name)
            ]
        except FileNotFoundError:
            return []
        except OSError as error:
            raise OutputError(
                f"The history in {self.folder} can't be read ({error.strerror})."
            ) from None
        return sorted(found, key=lambda path: (int(path.name.partition("-")[0]), path.name))

    def past(self) -> Past | None:
        """The last file has the runs before it, so only that one is read."""
        files = self._files()
        if not files:
            return None
        try:
            last = read_results(files[-1].read_bytes(), str(files[-1]))
        except OSError as error:
            raise OutputError(f"{files[-1]} can't be read ({error.strerror}).") from None
        except DataError as error:
            raise DataError(f"{error} Restore it, or move it out of the history.") from None
        if last.snapshot is None:
            return None
        earlier = last.changes.past.runs if last.changes else []
        return Past(previous=last.snapshot, runs=[*earlier, last.as_run()][-_TREND_RUNS:])

    def next_path(self, analysis: Analysis) -> Path:
        """Two runs at once may take one number, but never one name."""
        number = max((int(path.name.partition("-")[0]) for path in self._files()), default=0) + 1
        made = analysis.provenance
        return self.folder / f"{number:06d}-{made.created[:10]}-{made.report_id}.json"
