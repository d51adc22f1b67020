"""Fingerprint just the code that decides what the state holds.

That is each event and register, the fold, and whatever they name. Comments, docstrings, layout, the
wording of errors and all other code are left out, so changing those costs nobody a replay.
"""

import ast
import zlib
from collections import defaultdict
from pathlib import Path

_ROOTS = ("State", "in_order_of_play")
_DECLARING = ("event", "Register")
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


def state_shape(package: Path = Path(__file__).parent) -> str:
    # Names are followed without regard to their modules, which can only take in too much.
    named: dict[str, list[ast.stmt]] = defaultdict(list)
    waiting: list[ast.stmt] = []
    for module in _modules(package):
        for statement in module.body:
            if _is_always_counted(statement):
                waiting.append(statement)
            else:
                for name in _names_given(statement):
                    named[name].append(statement)
    waiting += [statement for root in _ROOTS for statement in named.pop(root, ())]
    checksums = []
    while waiting:
        words: list[str] = []
        _spell(waiting.pop(), words)
        checksums.append(zlib.crc32(" ".join(words).encode()))
        waiting += [statement for word in named.keys() & words for statement in named.pop(word)]
    return f"{zlib.crc32(str(sorted(checksums)).encode()):08x}"


def _modules(package: Path) -> list[ast.Module]:
    """Parse the modules that declare events or registers, and those that they import."""
    sources = {file: file.read_bytes() for file in package.rglob("*.py")}
    marks = [b"\n@event(", b"= Register(", *(b"def %b(" % it.encode() for it in _ROOTS)]
    waiting = [file for file, text in sources.items() if any(mark in text for mark in marks)]
    modules = []
    while waiting:
        if (source := sources.pop(waiting.pop(), None)) is not None:
            modules.append(ast.parse(source))
            imports = (it for it in modules[-1].body if isinstance(it, ast.ImportFrom))
            for statement in imports:
                top, *parts = (statement.module or "").split(".")
                stem = package.joinpath(*parts)
                if top == "ledger":
                    waiting += [
                        stem.with_suffix(".py"),
                        *(stem / f"{it.name}.py" for it in statement.names),
                    ]
    return modules


def _is_always_counted(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr):  # Such as giving the converter a hook.
        return isinstance(statement.value, ast.Call)
    calls = getattr(statement, "decorator_list", None) or [getattr(statement, "value", None)]
    return any(
        isinstance(it, ast.Call) and getattr(it.func, "id", "") in _DECLARING for it in calls
    )


def _names_given(statement: ast.stmt) -> list[str]:
    if isinstance(statement, _DEFINITIONS):
        return [statement.name]
    targets = getattr(statement, "targets", None) or [getattr(statement, "target", ast.Pass())]
    return [it.id for target in targets for it in ast.walk(target) if isinstance(it, ast.Name)]


def _spell(node: object, words: list[str]) -> None:
    if isinstance(node, list):
        for each in node:
            _spell(each, words)
        words.append(";")
    elif isinstance(node, ast.Name):
        words.append(node.id)
    elif not isinstance(node, ast.AST):
        words.append(ascii(node))
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        words.append(f"<{type(node).__name__}")
        for field in () if isinstance(node, ast.Raise) else node._fields:
            if field not in ("annotation", "returns") or isinstance(node, ast.AnnAssign):
                _spell(getattr(node, field, None), words)
