"""List the Python interface of the Lanista in the working folder, to freeze it when it is released.

python -m tests.manual.interface > tests/fixtures/released/<commit>.txt
"""

import ast
import inspect
from importlib import import_module
from pathlib import Path

PACKAGES = ("bot", "cogs", "data", "rules")


def parameters(thing):
    """Return a callable's parameters as words: `name`, `name=` if optional, and `/` and `*` as in Python."""
    if not (callable(thing) and (inspect.isroutine(thing) or inspect.isclass(thing))):
        return None
    try:
        signature = inspect.signature(thing)
    except ValueError:
        return None
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else ...)
        for p in signature.parameters.values()
    ]
    return str(inspect.Signature(bare))[1:-1].replace("=Ellipsis", "=").replace(",", "").split()


def public_names(statements):
    for statement in statements:
        match statement:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                names = [statement.name]
            case ast.Assign(targets=[ast.Name(id="__all__")]):
                names = ast.literal_eval(statement.value)
            case ast.Assign():
                nodes = (node for target in statement.targets for node in ast.walk(target))
                names = [node.id for node in nodes if isinstance(node, ast.Name)]
            case ast.AnnAssign():
                names = [statement.target.id]
            case _:
                names = []
        yield from ((name, statement) for name in names if not name.startswith("_"))


def line(name, thing):
    words = parameters(thing)
    return name if words is None else f"{name}({' '.join(words)})"


def interface():
    for file in sorted(file for package in PACKAGES for file in Path(package).rglob("*.py")):
        if "migrations" in file.parts or file.stem == "__main__":
            continue
        path = ".".join(file.with_suffix("").parts).removesuffix(".__init__")
        module = import_module(path)
        yield path
        for name, statement in public_names(ast.parse(file.read_text("utf-8")).body):
            if not hasattr(module, name):
                continue
            thing = getattr(module, name)
            yield line(f"{path}:{name}", thing)
            for member, _ in public_names(statement.body if isinstance(statement, ast.ClassDef) else ()):
                if hasattr(thing, member):
                    yield line(f"{path}:{name}.{member}", getattr(thing, member))


if __name__ == "__main__":
    print(*dict.fromkeys(interface()), sep="\n")
