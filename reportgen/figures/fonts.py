"""Finding fonts for a bitmap, where no reader's font can stand in for a missing one."""

import contextlib
from unicodedata import category

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties, fontManager

from reportgen.errors import OutputError
from reportgen.figures.lettering import MEASURED_FONT

_PREFERRED = (MEASURED_FONT, "Noto Sans CJK SC", "Microsoft YaHei", "PingFang SC")
_ONLY_BOXES = ("Last Resort", ".LastResort")


def fonts_for(text: str) -> list[str]:
    """Families that between them have all its characters."""
    families, missing = _covering(text)
    if missing:
        _notice_new_fonts()
        families, missing = _covering(text)
    if missing:
        raise OutputError(
            f"No installed font can draw the characters {''.join(sorted(missing)[:10])} in a "
            "figure. Install one that can: for Chinese, sudo apt-get install fonts-noto-cjk; "
            "for other scripts, fonts-noto-core or fonts-symbola."
        )
    return families


def _covering(text: str) -> tuple[list[str], set[str]]:
    missing = {letter for letter in text if category(letter) not in ("Cf", "Zs")} - {"\ufe0f"}
    installed = {font.name for font in fontManager.ttflist if not font.name.startswith(_ONLY_BOXES)}
    by_preference = [name for name in _PREFERRED if name in installed]
    by_preference += sorted(installed, key=lambda name: ("Sans" not in name, name))
    families = [MEASURED_FONT]
    for name in by_preference:
        if not missing:
            break
        font = font_manager.get_font(fontManager.findfont(FontProperties(family=[name])))
        if covered := {letter for letter in missing if font.get_char_index(ord(letter))}:
            families.append(name)
            missing -= covered
    return list(dict.fromkeys(families)), missing


def _notice_new_fonts() -> None:
    """matplotlib lists the machine's fonts once, and keeps that list."""
    for path in sorted(
        set(font_manager.findSystemFonts()) - {f.fname for f in fontManager.ttflist}
    ):
        with contextlib.suppress(OSError, RuntimeError):  # one that it can't read
            fontManager.addfont(path)
