import ast

from support import ROOT

from quintet import _native


def public(names):
    return {it for it in names if not it.startswith("_")}


def declared(node):
    return {it.name: it for it in node.body if isinstance(it, ast.ClassDef | ast.FunctionDef)}


def test_the_stub_lists_what_the_extension_has():
    stub = declared(ast.parse((ROOT / "python/quintet/_native.pyi").read_text()))
    assert set(stub) == public(vars(_native))
    for name, node in stub.items():
        if isinstance(node, ast.ClassDef):
            assert public(declared(node)) == public(vars(getattr(_native, name)))
