"""Tells whether a printed value comes from the tables, and which typed constants could stand in its place.

It reads the code of all blocks so far and ignores their order: a variable may hold whatever was ever put into it.
"""

import ast
import contextlib
import math
import numbers
from collections import defaultdict
from collections.abc import Container, Iterator
from typing import Any

Site = tuple[str, int]
"""A block's file name, and a line in it."""

# The arguments of these say how to compute, and do not end up in the result: the 5 of head(5).
SHAPING_METHODS = set(
    "head tail nlargest nsmallest sample round quantile shift diff pct_change rolling resample query "
    "between isin eq ne gt ge lt le contains startswith endswith sort_values drop strftime".split()
)
SHAPING_FUNCTIONS = {"round", "percentile", "quantile", "polyfit", "enumerate"}
SHAPING_KEYWORDS = set("axis n q ddof decimals ndigits level window periods min_periods bins key end sep".split())
MUTATING_METHODS = {"append", "extend", "insert", "add", "update", "setdefault", "fillna", "replace"}
ARITHMETIC = (ast.BinOp, ast.UnaryOp, ast.Constant, ast.Name, ast.operator, ast.unaryop, ast.expr_context)


class Lineage:
    def __init__(self, variables: dict[str, Any]) -> None:
        self.variables = variables
        self.tables: set[str] = set()
        self.latest_file = ""
        self.blocks: dict[str, ast.Module] = {}
        self.feeds: dict[str, list[ast.AST]] = defaultdict(list)
        self.column_filled_by: dict[ast.AST, Any] = {}

    def next_file(self) -> str:
        self.latest_file = f"<block {len(self.blocks) + 1}>"
        return self.latest_file

    def add(self, block: ast.Module) -> None:
        self.blocks[self.latest_file] = block
        for node in ast.walk(block):
            for name, value in feeds_in(node):
                self.feeds[name].append(value)
            match node:
                case ast.Assign(targets=[ast.Subscript(slice=ast.Constant(column))]):
                    self.column_filled_by[node.value] = column

    def source_at(self, site: Site | None) -> dict[str, Any]:
        printed = self.printed_at(*site) if site else []
        reaching = self.reach(printed)
        constants = [node.value for node in reaching if isinstance(node, ast.Constant)]
        constants += [self.worked_out(node) for node in reaching if isinstance(node, ast.BinOp)]
        # A column of ratios that was added on the side does not change the unit of the others.
        named = words_in(self.reach(printed, without=self.column_filled_by))
        aside = {value for value, column in self.column_filled_by.items() if column not in named}
        used = self.reach(printed, without=aside)
        return {
            "fromData": self.reads_data(reaching),
            "typed": list({typed for value in constants if (typed := as_typed(value)) is not None}),
            "words": list(words_in(used)),
            "multiplies": any(isinstance(node, (ast.Mult, ast.Div, ast.FloorDiv, ast.Pow)) for node in used),
        }

    def printed_at(self, file: str, line: int) -> list[ast.AST]:
        block = self.blocks.get(file, ast.Pass())
        statements = [node for node in ast.walk(block) if isinstance(node, ast.Expr)]
        return [node for node in statements if node.lineno <= line <= node.end_lineno]

    def reach(self, start: list[ast.AST], without: Container[ast.AST] = ()) -> list[ast.AST]:
        """Every piece of code whose value can end up in that of `start`."""
        found: dict[ast.AST, None] = {}
        waiting = list(start)
        while waiting:
            node = waiting.pop()
            if node not in found and node not in without:
                found[node] = None
                waiting += self.feeds.get(node.id, []) if isinstance(node, ast.Name) else inputs_of(node)
        return list(found)

    def reads_data(self, reaching: list[ast.AST]) -> bool:
        # A condition gives no value of its own, but `(df.x > 5).sum()` is from the data all the same.
        conditions = [node for node in reaching if isinstance(node, ast.Compare)]
        tested = self.reach([part for node in conditions for part in ast.walk(node) if isinstance(part, ast.Name)])
        return any(isinstance(node, ast.Name) and node.id in self.tables for node in reaching + tested)

    def worked_out(self, node: ast.BinOp) -> Any:
        """The value of arithmetic on constants alone, such as `4000 + 321`, which is as good as typed."""
        if all(isinstance(part, ARITHMETIC) for part in ast.walk(node)) and not self.reads_data(self.reach([node])):
            with contextlib.suppress(Exception):
                return eval(compile(ast.Expression(node), "", "eval"), self.variables)
        return None


def inputs_of(node: ast.AST) -> list[ast.AST]:
    match node:
        case ast.Compare():
            return []
        case ast.Subscript(value=value) | ast.FormattedValue(value=value):
            return [value]
        case ast.keyword(arg=name) if name in SHAPING_KEYWORDS:
            return []
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(ast.Name("np"), name)) if name in SHAPING_FUNCTIONS:
            return node.args[: 2 if name == "polyfit" else 1]
        case ast.Call(func=ast.Attribute(attr=name)) if name in SHAPING_METHODS:
            return [node.func]
    return list(ast.iter_child_nodes(node))


def feeds_in(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """The variables that a piece of code writes to, each with what it writes."""
    match node:
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)) if len(targets) == len(values):
            yield from ((name, value) for target, value in zip(targets, values) for name in names_in(target))
        case ast.Assign(targets=targets, value=value):
            yield from ((name, value) for target in targets for name in names_in(target))
        case ast.AugAssign() | ast.AnnAssign() | ast.NamedExpr():
            yield from ((name, node) for name in names_in(node.target))
        case ast.comprehension(target=target, iter=values):
            yield from ((name, values) for name in names_in(target))
        case ast.For(target=target, iter=values):
            counters = [part.target for part in ast.walk(node) if isinstance(part, ast.AugAssign)]
            yield from ((name, values) for written in [target, *counters] for name in names_in(written))
        case ast.FunctionDef(name=name, args=parameters):
            yield from ((name, part) for part in ast.walk(node) if isinstance(part, (ast.Return, ast.Yield)))
            for parameter in ast.walk(parameters):
                if isinstance(parameter, ast.arg):
                    yield from ((parameter.arg, value) for value in [ast.Name(f"{name}()"), *parameters.defaults])
        case ast.Call(func=ast.Name(id=name)):
            yield from ((f"{name}()", value) for value in [*node.args, *node.keywords])
        case ast.Expr(ast.Call(ast.Attribute(target, method)) as call) if method in MUTATING_METHODS:
            yield from ((name, call) for name in names_in(target))


def names_in(target: ast.AST) -> list[str]:
    match target:
        case ast.Name(id=name):
            return [name]
        case ast.Tuple(elts=parts) | ast.List(elts=parts):
            return [name for part in parts for name in names_in(part)]
        case ast.Subscript(value=inner) | ast.Attribute(value=inner) | ast.Starred(value=inner) | ast.Call(func=inner):
            return names_in(inner)
    return []


def words_in(nodes: list[ast.AST]) -> set[str]:
    keys = [part for node in nodes if isinstance(node, ast.Subscript) for part in ast.walk(node.slice)]
    words = [getattr(node, "attr", None) or getattr(node, "value", None) for node in nodes + keys]
    return {word for word in words if isinstance(word, str)}


def as_typed(value: Any) -> str | float | None:
    if isinstance(value, str):
        return value if any(character.isdigit() for character in value) else None
    if isinstance(value, numbers.Real) and abs(value) < 1e308 and not math.isnan(value):
        return float(value)
    return None
