"""`${NAME}` from the environment, and keeping what it yields out of every message."""

import os
import re
from collections.abc import Callable
from urllib.parse import quote, unquote, urlsplit

from reportgen.errors import ConfigError

REFERENCE = re.compile(r"\$\{(\w+)\}")


class Secrets:
    def __init__(self, key: str) -> None:
        self._key = key
        self._hidden: dict[str, str] = {}

    def expand(self, text: str, escape: Callable[[str], str] = str) -> str:
        def lookup(reference: re.Match[str]) -> str:
            value = os.environ.get(reference[1])
            if value is None:
                raise ConfigError(
                    f"{self._key} reads the environment variable {reference[1]}, which is not set. "
                    "Set it where the job runs."
                )
            for part in {value, quote(os.fsencode(value), safe=""), *_url_parts(value)} - {""}:
                self._hidden[part] = reference[0]
            return escape(value)

        return REFERENCE.sub(lookup, text)

    def hide(self, message: str) -> str:
        if not self._hidden:
            return message
        longest_first = sorted(self._hidden, key=len, reverse=True)
        pattern = "|".join(map(re.escape, longest_first))
        return re.sub(pattern, lambda found: self._hidden[found[0]], message)


def _url_parts(value: str) -> list[str]:
    """A server's complaint may quote any part of a URL, or of a list of addresses, by itself."""
    if "://" not in value:
        from email.utils import getaddresses

        addresses = [address for _, address in getaddresses([value])] if "@" in value else []
        return [*addresses, *(part.strip() for part in value.split(","))]
    parts = re.split(r"[:@/?&=]", value.partition("://")[2])
    try:
        password = urlsplit(value).password or ""
    except ValueError:
        password = ""
    return [text for part in [password, *parts] for text in (part, unquote(part))]


def has_literal_password(url: str) -> bool:
    plain = REFERENCE.sub("", url)
    in_authority = re.search(r"://[^:/@]*:.+@", plain)
    return bool(in_authority or re.search(r"(?i)\b(?:password|passwd|pwd)(?:=|%3D)[^&;%]", plain))
