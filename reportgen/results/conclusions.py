"""What the report concludes from the other records, as reason codes. A page only words them."""

from reportgen.results.record import Record


class Conclusions(Record):
    gravest_failure: str | None  # of the failed checks that the errors don't allow for
