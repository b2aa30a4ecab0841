"""Prints, as JSON, definitions of a project in hash order with the lines whose names jedi resolves to them."""

import ast
import hashlib
import json
import re
import sys
from pathlib import Path

import jedi

root, count = Path(sys.argv[1]), int(sys.argv[2])
project = jedi.Project(root, added_sys_path=[root / "src"])
texts = {path: path.read_text() for path in sorted(root.rglob("*.py"))}
trees = {path: ast.parse(text) for path, text in texts.items()}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def definitions(kind):
    for path, tree in trees.items():
        methods = [node for top in tree.body if isinstance(top, ast.ClassDef) for node in top.body]
        for node in methods if kind == "method" else tree.body:
            is_code = isinstance(node, FUNCTIONS) or (kind != "method" and isinstance(node, ast.ClassDef))
            if is_code and not re.match("__|test|Test", node.name) and "test" not in str(path.relative_to(root)):
                yield path, node


def uses(home, definition):
    for path, tree in trees.items():
        if definition.name not in texts[path]:
            continue
        script = jedi.Script(texts[path], path=path, project=project)
        for node in ast.walk(tree):
            if isinstance(node, (ast.Name, ast.Attribute)) and getattr(node, "id", getattr(node, "attr", "")) == definition.name:
                found = script.goto(node.end_lineno, node.end_col_offset - 1, follow_imports=True)
                if any(name.module_path == home and name.line == definition.lineno for name in found):
                    yield {"file": path.relative_to(root).as_posix(), "line": node.end_lineno}


def describe(kind, path, node):
    return {"kind": kind, "file": path.relative_to(root).as_posix(), "name": node.name, "line": node.lineno,
            "endLine": node.end_lineno, "indent": node.body[0].col_offset, "uses": list(uses(path, node))}


def order(pair):
    return hashlib.sha256(f"{pair[0].relative_to(root)} {pair[1].name}".encode()).hexdigest()


print(json.dumps([describe(kind, *pair) for kind in ("function", "method") for pair in sorted(definitions(kind), key=order)[:count]]))
