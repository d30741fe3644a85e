"""Standard output and error that can't stop the work, whoever prints to them."""

import errno
import io
from typing import Any, TextIO


class Redirection(io.FileIO):
    """A file or pipe that keeps its first error, and drops whatever is written after it."""

    error: OSError | None = None

    def write(self, content: Any) -> int:
        if self.error is None:
            try:
                return super().write(content)
            except OSError as error:
                self.error = error
        return len(content)

    @property
    def failure(self) -> str | None:
        """A reader that has had enough, such as head, is none."""
        is_lost = self.error is not None and self.error.errno not in (errno.EPIPE, errno.EINVAL)
        return self.error.strerror if self.error and is_lost else None


def forgiving(stream: TextIO | None) -> tuple[TextIO | None, Redirection | None]:
    """The stream to use in its place, and what lies under that unless it is a terminal."""
    if not isinstance(stream, io.TextIOWrapper):
        return stream, None
    stream.reconfigure(errors="backslashreplace")
    if stream.isatty():
        return stream, None
    target = Redirection(stream.fileno(), "w", closefd=False)
    buffer = io.BufferedWriter(target)
    return io.TextIOWrapper(buffer, stream.encoding, stream.errors, line_buffering=True), target
