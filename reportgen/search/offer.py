"""From a formula and its rows to the features that a search may use, and the model it starts at."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from reportgen.arrays import Array
from reportgen.design.design import Design
from reportgen.formulas.evaluation import evaluate
from reportgen.formulas.formula import Term as Nodes
from reportgen.formulas.formula import term_columns
from reportgen.formulas.functions import function_of, levelled_column, shape_of, value_kind
from reportgen.formulas.tree import Node, call, column
from reportgen.formulas.variables import series_calls
from reportgen.rows.dataset import Dataset
from reportgen.rows.derivation import was_filled
from reportgen.rows.resolution import resolved
from reportgen.search.dates import Forms, Timeline, calendar_parts
from reportgen.search.features import Feature, Piece, category, standardised
from reportgen.search.numbers import Number
from reportgen.search.structure import Structure

MOST_ROWS = 10_000
_MOST_LEVELS = 300
_ROWS_PER_LEVEL = 3
_FEWEST_BLANKS = 5  # for blanks to have an effect of their own
# A freer curve in time follows the errors' drift, and forecasts badly.
_TIME_DF, _TREND_DF = 4, 2  # where the formula names the column, and where it doesn't
_MOST_LAGGED = 30


@dataclass
class Offer:
    """With `mends`, the formula's own columns are the features, and its terms are their first
    forms. Otherwise its terms stay as they are, and auto()'s columns are the features."""

    design: Design
    data: Dataset
    pinned: Collection[str] = ()  # offered columns that must be kept
    mends: bool = False
    unusable: dict[str, str] = field(default_factory=dict)  # each with the reason

    def _values(self, node: Node) -> Array:
        ready = resolved(node, self.data.vocabulary)
        return np.asarray(evaluate(ready, self.data.sample, self.design.learned), float)

    def _is_category(self, node: Node) -> bool:
        return value_kind(node) != "number" or levelled_column(node) in self.data.vocabulary.labels

    def _has_blanks(self, node: Node) -> bool:
        return any(was_filled(name) in self.data.sample for name in node.columns)

    @cached_property
    def _timeline(self) -> Timeline | None:
        if self.mends or self.data.order is None:
            return None
        return Timeline(
            self.data, self.design.scale.original(self.data.sample, self.design.learned)
        )

    @cached_property
    def _time(self) -> Node | None:
        return column(self.data.order.column) if self.data.order else None

    def _own_past(self, response: Node) -> Forms:
        formula, timeline = self.design.formula, self._timeline
        if timeline is None or formula.has_link or formula.own_past or not shape_of(response):
            return {}
        return timeline.own_lags(response, self._values(response))

    @cached_property
    def _lagged(self) -> list[Node]:
        offered = self.design.formula.offered
        names = (node for node in offered if node.kind == "name" and node != self._time)
        numbers = [n for n in names if self.data.vocabulary.kinds[n.text] == "number"]
        return [node for node in numbers if not self._has_blanks(node)][:_MOST_LAGGED]

    @cached_property
    def _past(self) -> list[Forms]:
        """Each lag of a predictor is a feature, and its stocks together are one."""
        found: list[Forms] = []
        for node in self._lagged if (timeline := self._timeline) else ():
            assert timeline is not None
            values = self._values(node)
            found += [{lag: own} for lag, own in timeline.lags(node, values).items()]
            found += filter(None, [timeline.stocks(node, values)])
        return found

    @cached_property
    def rows(self) -> Array:
        """Among the sample's: those on which every term can be tried."""
        is_whole = np.ones(len(self.data.sample), bool)
        for forms in (*self._past, self._own_past(self.design.formula.response)):
            for values in forms.values():
                is_whole &= ~np.isnan(values)
        rows = np.flatnonzero(is_whole)
        if len(rows) <= MOST_ROWS:
            return rows
        # Multiples of the golden ratio fall in step with no season.
        return rows[np.sort(np.argsort(np.arange(len(rows)) * 0.6180339887 % 1)[:MOST_ROWS])]

    @property
    def is_untypical(self) -> Array:
        """Of those rows: the early ones, whose stocks no row to predict will be like."""
        if self._timeline and any(len(forms) > 1 for forms in self._past):
            return np.asarray(self._timeline.is_early[self.rows])
        return np.zeros(len(self.rows), bool)

    def _given(self, forms: Forms, node: Node | None = None) -> Feature:
        first = next(iter(forms))
        feature = Feature(node or first, np.atleast_2d(forms[first])[0, self.rows], is_unasked=True)
        return feature.with_forms({n: values[..., self.rows] for n, values in forms.items()})

    def _variable(self, node: Node) -> Feature | None:
        values = self._values(node)[self.rows]
        distinct = len(np.unique(values))
        if distinct < 2 or not np.isfinite(values).all():
            self.unusable[node.code] = "constant" if distinct < 2 else "undefined"
        elif not self._is_category(node):
            kind = self.data.vocabulary.kinds[node.text] if node.kind == "name" else None
            if node == self._time or kind == "date":
                most_df = _TIME_DF if node.text in self.design.formula.predictors else _TREND_DF
                return Number(node, values, is_date=kind == "date", most_df=most_df)
            least = self.data.profile.extents[node.text].least if kind else np.nan
            return Number(
                node, values, least=least, is_bounded=distinct > 2 and not series_calls([node])
            )
        elif distinct > min(_MOST_LEVELS, max(len(values) / _ROWS_PER_LEVEL, 2)):
            self.unusable[node.code] = "levels"
        else:
            return category(node, values)
        return None

    def _seasons(self, node: Node) -> Iterator[Feature]:
        if self.data.vocabulary.kinds[node.text] == "date":
            for part, waves in calendar_parts(node.text, self.data.sample):
                season = category(part, self._values(part)[self.rows])
                if waves:
                    season = self._given(waves | {part: _levels(self._values(part))}, part)
                season.is_unasked = True
                yield season
        elif node == self._time and self._timeline and (waves := self._timeline.waves()):
            yield self._given(waves, call("fourier", node))

    def _extras(self, node: Node) -> Iterator[Feature]:
        """What a column brings besides its values."""
        if node.kind != "name" or self.mends or self._is_category(node):
            return
        declared = self.design.formula.factors
        if not any(_repeats(f) and node.text in f.columns for f in declared):
            yield from self._seasons(node)
        if self._has_blanks(node):
            blanks = self._values(call("blank", node))[self.rows]
            if blanks.sum() >= _FEWEST_BLANKS:
                yield self._given({call("blank", node): self._values(call("blank", node))})

    @cached_property
    def _alone(self) -> dict[str, list[Nodes]]:
        """By column, the declared terms that are a smooth function of it and nothing else."""
        found: dict[str, list[Nodes]] = {}
        for term in self.design.formula.terms:
            node, *others = term
            is_smooth = not (self.design.factors[node].levels or _repeats(node))
            is_estimated = any(e.call in node.walk() for e in self.design.formula.estimated)
            is_own = len(node.columns) == 1 and not (others or series_calls(term) or is_estimated)
            if is_own and is_smooth:
                found.setdefault(node.columns[0], []).append(term)
        return found

    @cached_property
    def _variables(self) -> list[Node]:
        formula = self.design.formula
        if not self.mends:
            absorbed = {node for term in formula.absorbed for node in term}
            time = self._time
            if not time or time.text in formula.predictors or time in absorbed:
                return list(formula.offered)
            return [*formula.offered, *([] if self._is_category(time) else [time])]
        whole = [term[0] for term in formula.terms if len(term) == 1]
        smooth = {term[0] for terms in self._alone.values() for term in terms}
        others = [n for n in whole if n not in smooth and value_kind(n) != "columns"]
        return [*map(column, self._alone), *others]

    def _declared_columns(self, terms: Collection[Nodes]) -> Array:
        design, sample = self.design, self.data.sample.take(self.rows)
        places = [
            place
            for place, term in enumerate(design.terms)
            if term >= 0 and design.formula.terms[term] in terms
        ]
        return design.matrix(sample, places).T

    def _declared_form(self, feature: Feature) -> Piece | None:
        """The feature as the formula has it, if it does."""
        formula, node = self.design.formula, feature.node
        terms = self._alone.get(node.text, []) if node.kind == "name" else []
        if not (terms := terms or [term for term in formula.terms if term == (node,)]):
            return None
        nodes = tuple(term[0] for term in terms)
        feature.is_pinned = True
        # R codes a declared interaction by the main effects that stand beside it.
        is_crossed = any(len(term) > 1 and set(term) & set(nodes) for term in formula.terms)
        feature.is_literal = is_crossed or not self.mends or bool(series_calls(nodes))
        if not isinstance(feature, Number):
            return feature.plainest
        if len(nodes) == 1 and nodes[0] in feature.axes:
            return feature.curve(nodes[0], 1)
        piece = feature.piece(self._declared_columns(terms), *nodes)
        feature.crosses = not feature.is_literal or len(nodes) == 1
        return replace(piece, df=piece.width)

    @cached_property
    def _settled(self) -> tuple[list[Feature], Structure]:
        features, first = list[Feature](), list[Piece]()
        for node in self._variables:
            if feature := self._variable(node):
                form = self._declared_form(feature)
                if form is None and set(node.columns) & set(self.pinned):
                    feature.is_pinned, form = True, feature.plainest
                feature.is_unasked = not set(node.columns) <= set(self.design.formula.predictors)
                first += filter(None, [form])
                features.append(feature)
            features += self._extras(node)
        if self._time and self._time not in self._variables:
            features += self._extras(self._time)
        declared = self.design.formula.factors
        features += [self._given(forms) for forms in self._past if not forms.keys() & declared]
        usable = [f for f in features if isinstance(f, Number) or f.forms]
        return usable, Structure.of([(piece,) for piece in first])

    def features(self, response: Node) -> list[Feature]:
        """With the response's own past, which is on the scale that the response has."""
        own = [self._given({lag: values}) for lag, values in self._own_past(response).items()]
        return [*self._settled[0], *(feature for feature in own if feature.forms)]

    @property
    def start(self) -> Structure:
        return self._settled[1]

    @cached_property
    def fixed_terms(self) -> list[Nodes]:
        """The declared terms that no feature stands for."""
        own = {(node,) for (piece,) in self.start.terms for node in piece.nodes}
        return [term for term in self.design.formula.terms if term not in own]

    @cached_property
    def fixed_columns(self) -> Array:
        """Standardised, after the constant."""
        declared = self._declared_columns(self.fixed_terms)
        return np.vstack(
            [np.ones(len(self.rows)), standardised(declared) if len(declared) else declared]
        )

    @cached_property
    def crossed(self) -> list[frozenset[str]]:
        """The columns of each declared interaction."""
        return [term_columns(term) for term in self.fixed_terms if len(term) > 1]


def _levels(codes: Array) -> Array:
    return np.asarray(codes == np.unique(codes)[:, None], float)


def _repeats(node: Node) -> bool:
    function = function_of(node.bare)
    return bool(function and function.cycle(node.bare))
