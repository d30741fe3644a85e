"""A number with its interval, in the reader's units and rounded to what the interval supports."""

from dataclasses import dataclass

from reportgen.document import numbers
from reportgen.document.text import Text, text_of
from reportgen.document.units import Unit
from reportgen.document.wording import Wording
from reportgen.results.answers import Effect, Predictor
from reportgen.results.models import Response

_FAR_LARGER = 10


@dataclass(frozen=True)
class Size:
    w: Wording
    unit: Unit
    estimate: float
    low: float | None = None
    high: float | None = None

    def _digits(self, value: float, is_signed: bool = False) -> str:
        """An end that is far larger than the estimate needs no more digits than it has."""
        times = self.unit.times
        leader = value if abs(value) > _FAR_LARGER * abs(self.estimate) else self.estimate
        place = numbers.last_place(
            leader * times, *(e and e * times for e in (self.low, self.high))
        )
        return "+" * (is_signed and value > 0) + numbers.to_place(value * times, place)

    @property
    def last_digit(self) -> float:
        """What one in the estimate's last digit is worth."""
        ends = (end and end * self.unit.times for end in (self.low, self.high))
        return 10.0 ** numbers.last_place(self.estimate * self.unit.times, *ends) / self.unit.times

    def of(self, value: float) -> Text:
        return text_of(self.unit.full(self._digits(value)))

    def figure(self, is_signed: bool = False) -> Text:
        """Without the unit's words."""
        return text_of(self.unit.short(self._digits(self.estimate, is_signed)))

    @property
    def value(self) -> Text:
        return self.of(self.estimate)

    @property
    def magnitude(self) -> Text:
        return self.of(abs(self.estimate))

    @property
    def signed(self) -> Text:
        return text_of(self.unit.full(self._digits(self.estimate, True)))

    @property
    def direction(self) -> str:
        return "fall" if self.estimate < 0 else "rise"

    def ends(self, sign: int = 1, is_signed: bool = False) -> dict[str, str]:
        """The slots `low` and `high`, or none."""
        if self.low is None or self.high is None:
            return {}
        ends = sorted((sign * self.low, sign * self.high))
        low, high = (self.unit.short(self._digits(end, is_signed)) for end in ends)
        return {"low": low, "high": high}

    def span(self, is_signed: bool = False) -> Text:
        ends = self.ends(is_signed=is_signed)
        return self.w.t("span", **ends) if ends else Text()

    def full_ends(self, is_signed: bool = False) -> dict[str, str]:
        """With the unit's words, for an interval that stands without its estimate."""
        ends = self.ends(is_signed=is_signed)
        if ends:
            ends["high"] = self.unit.full(
                self._digits(max(self.low or 0, self.high or 0), is_signed)
            )
        return ends

    def full_span(self, is_signed: bool = False) -> Text:
        ends = self.full_ends(is_signed)
        return self.w.t("span", **ends) if ends else Text()

    @property
    def ends_of_magnitude(self) -> dict[str, str]:
        """The interval of a fall is given as sizes of the fall, like the fall itself."""
        return self.ends(-1 if self.estimate < 0 else 1)

    @property
    def as_change(self) -> Text:
        """Such as: about 30 lower (20 to 40)."""
        t, ends = self.w.t, self.ends_of_magnitude
        said = t(f"brief.{self.direction}", size=self.magnitude)
        return t("with_note", text=said, note=t("span", **ends)) if ends else said

    def with_span(self, is_signed: bool = False) -> Text:
        value, span = self.signed if is_signed else self.value, self.span(is_signed)
        return self.w.t("with_note", text=value, note=span) if span else value


def outcome_size(
    w: Wording,
    estimate: float | None,
    low: float | None = None,
    high: float | None = None,
    is_difference: bool = False,
    response: Response | None = None,
) -> Size:
    """Of the response on its original scale."""
    largest = max(abs(value or 0) for value in (estimate, low, high))
    own = response or w.model.response
    unit = w.unit_of(own.original, is_difference, largest)
    if own.is_chance and own.event is None:
        unit = (w.points if is_difference else Unit(suffix="%"))._replace(times=100)
    return Size(w, unit, estimate or 0, low, high)


def effect_size(w: Wording, effect: Effect, response: Response) -> Size:
    """The one place that knows what an effect is measured in."""
    values = effect.estimate or 0, effect.conf_low, effect.conf_high
    if response.is_chance:
        return Size(w, w.points, *values)
    if response.has_relative_effects:
        return Size(w, Unit(suffix="%"), *values)
    if response.scale != "original" and w.analysis.provenance.rules == 1:
        return Size(w, Unit(), *values)  # the first release's are on the scale that was fitted
    return outcome_size(w, *values, is_difference=True, response=response)


def response_of(w: Wording, predictor: Predictor) -> Response:
    return predictor.basis.response if predictor.basis else w.model.response
