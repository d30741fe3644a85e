"""File names from users' text."""

import hashlib
import re
import unicodedata
from collections import Counter

_LONGEST = 60  # bytes


def file_part(text: str) -> str:
    """Safe on any file system. Text that had to change gets a hash of itself, so that two values
    never share a name and each keeps its name from one run to the next."""
    kept = re.sub(r"[^\w.-]+|\.\.+", "_", unicodedata.normalize("NFC", text)).strip("._")
    kept = kept.encode(errors="ignore")[:_LONGEST].decode(errors="ignore")
    return kept if kept == text and text else _hashed(kept, text)


def _hashed(kept: str, text: str) -> str:
    return f"{kept or 'blank'}_{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:6]}"


def distinct_parts(texts: list[str], reserved: set[str]) -> list[str]:
    """Also distinct where case is ignored, and from the names of a run's other files."""
    parts = [file_part(text) for text in texts]
    taken = Counter(part.casefold() for part in parts)
    clashing = {name for name, count in taken.items() if count > 1} | reserved
    endings = tuple(f"-{name}" for name in reserved)
    return [
        _hashed(part, text)
        if part.casefold() in clashing or part.casefold().endswith(endings)
        else part
        for part, text in zip(parts, texts, strict=True)
    ]
