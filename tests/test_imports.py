"""import-linter holds the layers. These hold what it cannot see."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

PACKAGE = Path(__file__).parent.parent / "oefec"


def module_name(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


def import_graph():
    """Imports inside functions and for types included."""
    paths = {module_name(path): path for path in PACKAGE.rglob("*.py")}
    paths["oefec._core._native"] = PACKAGE / "_core" / "_native.pyi"
    graph = {name: set() for name in paths}
    for name, path in paths.items():
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom):
                members = (f"{node.module}.{alias.name}" for alias in node.names)
                graph[name] |= {member if member in paths else node.module for member in members}
            elif isinstance(node, ast.Import):
                graph[name] |= {alias.name for alias in node.names}
    for path in PACKAGE.rglob("*.pxi"):
        graph["oefec._core._native"] |= {*re.findall(r"from (\S+) import", path.read_text())}
    return {name: imported & paths.keys() for name, imported in graph.items()}


def test_no_module_is_in_a_cycle():
    graph = import_graph()
    assert sum(map(len, graph.values())) > 1000
    assert len([*TopologicalSorter(graph).static_order()]) == len(graph)


def test_the_bindings_import_only_from_the_layers_below_them():
    layers = {name.split(".")[1] for name in import_graph()["oefec._core._native"]}
    assert {"arithmetic"} <= layers <= {"_base", "integers", "arithmetic", "formulas", "plans"}
