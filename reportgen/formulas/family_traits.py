"""A family, as it is known to the stages that come before `families/`."""

from typing import NamedTuple


class FamilyTraits(NamedTuple):
    name: str
    # The response is taken as it is, and the terms and offsets act on a function of its mean.
    has_link: bool
    # The response is a share from 0 to 1, and so two values are a no and a yes.
    is_chance: bool = False
