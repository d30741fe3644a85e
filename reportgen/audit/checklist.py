"""What `verify` found, and what it could not look at."""

from dataclasses import dataclass, field


@dataclass
class Area:
    differences: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    confirmed: str | None = None


@dataclass(frozen=True)
class Checklist:
    report_id: str
    other_software: dict[str, tuple[str | None, str]]  # each one's version then, and here
    taken_as_stated: list[str]  # inputs, which only the report's id vouches for
    data: Area = field(default_factory=Area)
    results: Area = field(default_factory=Area)
    page: Area = field(default_factory=Area)

    @property
    def areas(self) -> dict[str, Area]:
        return {"Data": self.data, "Results": self.results, "Page": self.page}

    @property
    def differs(self) -> bool:
        return any(area.differences for area in self.areas.values())

    @property
    def has_gaps(self) -> bool:
        return any(area.unchecked for area in self.areas.values())
