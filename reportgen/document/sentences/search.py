"""What the first page says of a search, and of the mended model."""

from reportgen.document.text import Text
from reportgen.document.wording import Wording
from reportgen.results.answers import Predictor


def search_sentence(w: Wording) -> Text:
    search = w.model.search
    if search is None:
        return Text()
    key = "search.found" if search.terms else "search.nothing"
    return w.t(key, count=len(search.offered))


def mended_sentences(w: Wording, predictor: Predictor) -> Text:
    """Whether the answer survives, where the sentences on its basis don't say so."""
    t, mended, basis = w.t, w.model.mended, predictor.basis
    if mended is None:
        return Text()
    is_shown = basis is not None and basis.formula is not None
    is_same = basis is None or basis.declared_claim == predictor.claim != "unclear"
    return t.sentences(
        t("search.survives") if is_same and not is_shown else None,
        None if mended.clears else t("search.not_mended"),
    )
