"""The kinds of response. Each module here has its own in FAMILY."""

from reportgen.formulas.formula import Formula
from reportgen.inference.family import Family
from reportgen.registry import discovered

BY_NAME: dict[str, Family] = {family.name: family for family in discovered(__name__, "FAMILY")}

# The usual family for each kind of response.
FOR_AMOUNTS, FOR_CHANCES, FOR_COUNTS = BY_NAME["gaussian"], BY_NAME["binomial"], BY_NAME["poisson"]


def family_of(formula: Formula) -> Family:
    return BY_NAME[formula.family.name] if formula.family else FOR_AMOUNTS
