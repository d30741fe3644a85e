"""Parsing the right side of a formula: the algebra of terms."""

from collections.abc import Callable, Iterable, Sequence

from reportgen import limits
from reportgen.formulas.directives import DIRECTIVES, argument, misplaced
from reportgen.formulas.expressions import atom
from reportgen.formulas.tokens import Tokens
from reportgen.formulas.tree import FormulaError, Node, column

TermSets = list[frozenset[Node]]


def respelled(node: Node, spelling: Callable[[str], str]) -> Node:
    for part in node.walk():
        if part.kind == "parameter":
            raise FormulaError(f"{part} is a parameter, and a formula can't take one.")
    return node.replaced(lambda part: column(spelling(part.text)) if part.kind == "name" else part)


def distinct(terms: Iterable[frozenset[Node]]) -> TermSets:
    kept: dict[frozenset[Node], None] = {}
    for term in terms:
        kept[term] = None
        if len(kept) > limits.COEFFICIENTS:
            raise FormulaError(
                f"it has more than {limits.COEFFICIENTS:,} terms, the limit. Use fewer."
            )
    return list(kept)


def _crossed(left: TermSets, right: TermSets) -> TermSets:
    if len(left) * len(right) > 100 * limits.COEFFICIENTS:
        raise FormulaError(f"it crosses {len(left):,} terms with {len(right):,}. Use fewer.")
    return distinct(a | b for a in left for b in right)


class RightSide:
    """Recursive descent over + - * : ^, refusing what R would read as something else."""

    def __init__(
        self,
        tokens: Tokens,
        response: Node,
        others: Sequence[str] | None,
        spelling: Callable[[str], str],
    ) -> None:
        self.tokens, self.response, self.others, self.spelling = tokens, response, others, spelling
        self.factors: dict[Node, None] = {}
        self.removed: list[str] = []
        self.intercept = True
        self.has_dot = False
        self.listed: dict[str, dict[Node, bool]] = {}  # by directive: whether each was named

    def sum(self, top: bool = False) -> TermSets:
        terms: dict[frozenset[Node], None] = {}
        sign: str | None = self.tokens.accept("-", "+") or "+"
        while sign:
            if top and self._at_intercept():
                self.intercept = (self.tokens.next().text == "1") == (sign == "+")
            elif top and sign == "+" and self._at_directive():
                self._directive()
            elif sign == "+":
                terms.update(dict.fromkeys(self._product()))
            else:
                self._subtract(terms, self._product())
            if len(terms) > limits.COEFFICIENTS:
                break
            sign = self.tokens.accept("+", "-")
        return distinct(terms)

    def _at_directive(self) -> bool:
        token = self.tokens.peek()
        return token.kind == "word" and token.text in DIRECTIVES and self.tokens.at("(", ahead=1)

    def _directive(self) -> None:
        name, joint = self.tokens.next().text, self.tokens.next().text
        if self.tokens.at(")"):
            raise FormulaError(f"{name}() needs columns, such as {name}(a, b), or a dot for all.")
        listed = self.listed.setdefault(name, {})
        while joint:
            inner = RightSide(self.tokens, self.response, self.others, self.spelling)
            for term in inner.sum():
                node = argument(name, term)
                listed[node] = listed.get(node) or not inner.has_dot
            self.removed += inner.removed
            self.has_dot |= inner.has_dot
            joint = self.tokens.accept(",") or ""
        self.tokens.expect(")")
        if self.tokens.at("*", ":", "^", "/"):
            raise misplaced(name)

    def _at_intercept(self) -> bool:
        alone = self.tokens.at("+", "-", "|", ahead=1) or self.tokens.peek(1).kind == "end"
        return alone and self.tokens.peek() in (("number", "0"), ("number", "1"))

    def _subtract(self, terms: dict[frozenset[Node], None], unwanted: TermSets) -> None:
        for term in unwanted:
            if self.has_dot:
                self.removed += [name for factor in term for name in factor.columns]
            elif term not in terms:
                name = ":".join(sorted(map(str, term)))
                raise FormulaError(
                    f"it subtracts the term {name}, which is not in the model. Put a column name "
                    "with a hyphen in `backticks`, or write a difference as I(a - b)."
                )
            terms.pop(term, None)

    def _product(self) -> TermSets:
        terms = self._interaction()
        while self.tokens.accept("*"):
            right = self._interaction()
            terms = distinct([*terms, *right, *self._cross(terms, right)])
        if self.tokens.at("/"):
            raise FormulaError(
                "outside I(), / doesn't divide. Write a ratio as I(a/b), nesting as a + a:b, "
                "or a column name with a slash in `backticks`."
            )
        return terms

    def _interaction(self) -> TermSets:
        terms = self._power()
        while self.tokens.accept(":"):
            terms = self._cross(terms, self._power())
        return terms

    def _cross(self, left: TermSets, right: TermSets) -> TermSets:
        if len(left) == 1 and left == right:
            name = min(map(str, left[0]))
            raise FormulaError(f"{name} crossed with itself is only {name}. Write I({name}^2).")
        return _crossed(left, right)

    def _power(self) -> TermSets:
        base = self._primary()
        if not self.tokens.accept("^"):
            return base
        exponent = self.tokens.next().text
        if len(base) == 1:
            name = min(map(str, base[0]))
            raise FormulaError(
                f"outside I(), ^ crosses terms, so {name}^{exponent} would fit only {name}. "
                f"Write I({name}^{exponent}) for a power."
            )
        if exponent not in list("123456789"):
            raise FormulaError("after a group of terms, ^ takes a whole number from 1 to 9.")
        terms = base
        for _ in range(int(exponent) - 1):
            terms = _crossed(base, terms)
        return terms

    def _primary(self) -> TermSets:
        if self.tokens.accept("("):
            with self.tokens.nested():
                terms = self.sum()
            self.tokens.expect(")")
            return terms
        if self.tokens.accept("."):
            self.has_dot = True
            names = [name for name in self.others or () if name not in self.response.columns]
            return [self._term(column(name)) for name in names]
        factor = respelled(atom(self.tokens), self.spelling)
        if factor.kind == "text":
            raise FormulaError(f"{factor} is text. Quote a column name in `backticks`.")
        if not factor.columns and self.tokens.at("|"):
            raise FormulaError("there are no random effects. Absorb the category: y ~ x | store.")
        if not factor.columns:
            raise FormulaError(
                f"{factor} is a constant, not a term. Put arithmetic inside I(), such as I(2 * x), "
                "or a column name that starts with a digit in `backticks`."
            )
        return [self._term(factor)]

    def _term(self, factor: Node) -> frozenset[Node]:
        self.factors[factor] = None
        return frozenset([factor])
