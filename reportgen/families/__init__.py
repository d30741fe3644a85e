"""The kinds of response. Each module here has its own in FAMILY."""

from reportgen.design.design import Design
from reportgen.inference.family import Family
from reportgen.registry import discovered

BY_NAME: dict[str, Family] = {family.name: family for family in discovered(__name__, "FAMILY")}


def family_of(design: Design) -> Family:
    return BY_NAME[design.formula.family or "gaussian"]
