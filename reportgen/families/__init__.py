"""The kinds of response. Each module here has its own in FAMILY."""

from reportgen.inference.family import Family
from reportgen.registry import discovered

BY_NAME: dict[str, Family] = {family.name: family for family in discovered(__name__, "FAMILY")}
DEFAULT = BY_NAME["gaussian"]
