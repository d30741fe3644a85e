"""The time of a run. SOURCE_DATE_EPOCH fixes it, so that the same inputs give the same bytes."""

import os
from datetime import UTC, datetime

from reportgen.errors import ConfigError

_VARIABLE = "SOURCE_DATE_EPOCH"


def fixed_time() -> datetime | None:
    """Call this before NumPy, SciPy or fontTools is loaded: they fail on a value that is no
    number. A blank one, as CI systems give for an unset value, is removed for their sake."""
    text = os.environ.get(_VARIABLE, "")
    if not text.strip():
        os.environ.pop(_VARIABLE, None)
        return None
    try:
        if (seconds := int(text)) >= 0:
            return datetime.fromtimestamp(seconds, UTC)
    except (ValueError, OverflowError, OSError):
        pass
    raise ConfigError(f"{_VARIABLE} must be a whole number of seconds since 1970.")
