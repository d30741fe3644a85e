"""Each term's share of R², averaged over orders of entry (Lindeman, Merenda and Gold 1980)."""

import numpy as np

from reportgen.arrays import WIDE, Array, column_squares, complement, root_of
from reportgen.design.design import ESTIMATED
from reportgen.formulas.formula import Term, term_columns, term_name
from reportgen.inference.centring import centred_columns
from reportgen.inference.fitted_model import Estimates, FittedModel
from reportgen.least_squares.rank import independent_columns
from reportgen.least_squares.solution import Solution
from reportgen.results.answers import Contribution, Standardised

MOST_EXACT_TERMS = 12
_MOST_ORDERS = 1_000
_FEWEST_ORDERS = 8
_LEAST_OWN = 1e-3
_WORK = 3e9  # in multiplications


def builds_on(term: Term, other: Term, earlier: bool) -> bool:
    """Whether `term` is an interaction or a further power of `other`."""
    mine, theirs = term_columns(term), term_columns(other)
    return theirs < mine or (theirs == mine and earlier)


def _parents(terms: list[Term]) -> list[list[int]]:
    """An interaction or power enters only after what it is built on; otherwise the shares would
    depend on the predictors' origins."""
    by_column: dict[str, list[int]] = {}
    for place, term in enumerate(terms):
        for name in term_columns(term):
            by_column.setdefault(name, []).append(place)
    return [
        sorted(
            other
            for other in {i for name in term_columns(term) for i in by_column[name]}
            if builds_on(term, terms[other], other < place)
        )
        for place, term in enumerate(terms)
    ]


def _gains_from_products(columns: Array, target: Array, keys: Array) -> Array | None:
    """A quarter of the work, where the columns are far enough apart for it."""
    table = np.column_stack([columns, target])
    gram, gains = table.T @ table, np.empty(keys.shape)
    gram[-1, -1] = 2 * gram[-1, -1] + 1  # the target lies in the columns' span
    for own, order in zip(gains, np.argsort(keys, axis=1, kind="stable"), strict=True):
        places = np.append(order, -1)
        factor = root_of(gram.take(places, axis=0).take(places, axis=1), _LEAST_OWN)
        if factor is None:
            return None
        own[order] = factor[:-1, -1] ** 2
    return gains


def _gains(columns: Array, target: Array, keys: Array) -> Array:
    """For each row of `keys`, what each column adds to the fit when they enter in that order."""
    gains = np.empty(keys.shape)
    if (
        columns.shape[1] > WIDE
        and (found := _gains_from_products(columns, target, keys)) is not None
    ):
        return found
    batch = max(2_000_000 // columns.size, 1)
    for start in range(0, len(keys), batch):
        order = np.argsort(keys[start : start + batch], axis=1, kind="stable")
        stacked = np.vstack([columns.T, target])[
            np.pad(order, ((0, 0), (0, 1)), constant_values=-1)
        ]
        r = np.asarray(np.linalg.qr(stacked.transpose(0, 2, 1), mode="r"))
        np.put_along_axis(
            gains[start : start + batch], order, r[:, : order.shape[1], -1] ** 2, axis=1
        )
    return gains


def _exact(columns: Array, target: Array, owner: Array, parents: list[list[int]]) -> Array:
    """Weigh each step between subsets of terms by the number of orders that take it."""
    count = len(parents)
    subsets = np.arange(1 << count)
    member = (subsets[:, None] >> np.arange(count)) & 1
    explained = (_gains(columns, target, 1 - member[:, owner]) * member[:, owner]).sum(axis=1)
    needs = np.array([sum(1 << parent for parent in above) for above in parents])
    may_enter = (member == 0) & (subsets[:, None] & needs == needs)
    grown = subsets[:, None] | (1 << np.arange(count))
    ways_to, ways_on = (subsets == 0).astype(float), (subsets == subsets[-1]).astype(float)
    sizes = member.sum(axis=1)
    for size in range(count):
        rising, falling = sizes == size, sizes == count - 1 - size
        np.add.at(ways_to, grown[rising], ways_to[rising, None] * may_enter[rising])
        ways_on[falling] = (ways_on[grown[falling]] * may_enter[falling]).sum(axis=1)
    weights = may_enter * ways_to[:, None] * ways_on[grown] / ways_on[0]
    return np.asarray((weights * (explained[grown] - explained[:, None])).sum(axis=0))


def _sampled(
    columns: Array, target: Array, owner: Array, parents: list[list[int]], orders: int
) -> Array:
    """Seeded orders, each with its reverse, which cancels most of the sampling error."""
    # RandomState's stream is frozen, so that a report can be recomputed under any NumPy.
    keys = np.random.RandomState(0).random_sample((orders // 2, len(parents)))
    keys = np.vstack([keys, 1 - keys])
    for place in sorted(range(len(parents)), key=lambda place: len(parents[place])):
        for parent in parents[place]:
            keys[:, place] = np.maximum(keys[:, place], keys[:, parent] + 1e-9 * (1 + place))
    return np.bincount(owner, _gains(columns, target, keys[:, owner]).mean(axis=0))


def _shares(fit: Solution) -> tuple[dict[int, float], int | None]:
    own = int(np.count_nonzero(fit.terms != ESTIMATED))
    columns, target, terms = fit.r[:own, :own], fit.effects[:own], fit.terms[:own]
    if fit.design.formula.intercept:
        columns, target, terms = columns[1:, 1:], target[1:], terms[1:]
    elif fit.constant is not None:
        away = complement(fit.constant[:own, None]).T
        kept = independent_columns(away @ columns, 100 * np.sqrt(column_squares(columns)))
        columns, target, terms = away @ columns[:, kept], away @ target, terms[kept]
    present, owner = np.unique(terms, return_inverse=True)
    parents = _parents([fit.design.formula.terms[place] for place in present])
    affordable = int(_WORK / len(target) ** 3)
    orders = None
    if len(present) <= MOST_EXACT_TERMS and 2 ** len(present) <= max(affordable, _FEWEST_ORDERS):
        explained = _exact(columns, target, owner, parents)
    else:
        orders = min(max(affordable, _FEWEST_ORDERS), _MOST_ORDERS) // 2 * 2
        explained = _sampled(columns, target, owner, parents, orders)
    total = fit.total_squares if fit.system.absorbed else target @ target + fit.residual_squares
    shares = explained / total
    return dict(zip(present.tolist(), shares.tolist(), strict=True)), orders


def absorbed_share(model: FittedModel) -> float | None:
    fit = model.solution
    left = fit.factor.spreads[fit.response] ** 2
    share = float(1 - left / fit.total_squares) if fit.system.absorbed else None
    return share and model.family.share(model, share)


def standardised(model: FittedModel) -> list[Standardised]:
    """From centred predictors, so that a main effect is the one at the others' means."""
    fit = model.solution
    intercept = fit.design.formula.intercept
    columns = centred_columns(fit) if intercept else fit.factor.uncentred[:, fit.places]
    ratio = np.sqrt(column_squares(columns[1:])) / model.family.response_spread(fit)
    if intercept and not np.array_equal(columns, fit.factor.r[:, fit.places]):
        found = model.estimates(np.linalg.inv(fit.q.T @ columns) * ratio[:, None])
    else:
        value, error, statistic, p_value, low, high = model.coefficient_estimates
        found = Estimates(
            value * ratio, error * ratio, statistic, p_value, low * ratio, high * ratio
        )
    return [
        Standardised(
            term=fit.design.names[place],
            estimate=found.value[i],
            conf_low=found.low[i],
            conf_high=found.high[i],
            p_value=found.p_value[i],
        )
        for i, place in enumerate(fit.kept)
        if fit.terms[i] >= 0
    ]


def contributions(
    model: FittedModel, scaled: list[Standardised]
) -> tuple[dict[Term, Contribution], int | None]:
    fit = model.solution
    if fit.rank == (fit.constant is not None):
        return {}, None
    shares, orders = _shares(fit)
    by_name, found = {entry.term: entry.estimate for entry in scaled}, {}
    for place, share in shares.items():
        term, own = fit.design.formula.terms[place], fit.kept[fit.terms == place]
        single = by_name[fit.design.names[own[0]]] if len(own) == 1 else None
        found[term] = Contribution(
            term=term_name(term), share=model.family.share(model, share), standardised=single
        )
    return found, orders
