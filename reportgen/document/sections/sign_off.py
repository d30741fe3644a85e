"""A place for each role to sign."""

from reportgen.document.blocks import PageBlocks, Paragraph
from reportgen.document.tables import Table, row
from reportgen.document.wording import Wording


def blocks(w: Wording) -> PageBlocks:
    if roles := w.options.sign_off:
        intro = w.t("sign_off.intro", id=w.analysis.provenance.report_id)
        yield Paragraph(intro, keep_with_next=True)
        headers = [w.t(f"sign_off.{name}") for name in ("role", "name", "signature", "date")]
        rows = [row(role, "", "", "") for role in roles]
        yield Table("sign-off", None, headers, "llll", rows, style="signatures")
