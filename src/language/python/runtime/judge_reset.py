"""Runs a plain Python program many times in one process, which costs a tenth of a fork."""

from __future__ import annotations

import atexit
import dis
import gc
import os
import sys

# Importing it takes longer than most runs.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import CodeType

# `Snapshot.restore` puts back the names in these. It does not undo a change to one of their classes,
# or rewind `random`.
PLAIN_MODULES = frozenset(
    """__future__ array atexit bisect builtins cmath collections copy dataclasses enum fractions
    functools heapq io itertools math operator os pprint queue random re statistics string sys
    time typing""".split()
)

# What those modules offer that reaches beyond one run.
FAR_REACHING = frozenset(
    """_exit abort chdir close_fds dup2 environ execv fork kill modules popen process_time putenv
    setprofile settrace system __builtins__ __import__ __spec__""".split()
)


def functions_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            yield from functions_in(constant)


def can_be_reset(code: CodeType, local_modules: set[str]) -> bool:
    """PyPy has no `freeze`, and would take longer to collect a run's objects than to fork."""
    for function in functions_in(code):
        steps = dis.get_instructions(function)
        imported = {step.argval.split(".")[0] for step in steps if step.opname == "IMPORT_NAME"}
        if not imported <= PLAIN_MODULES - local_modules or FAR_REACHING & set(function.co_names):
            return False
    return hasattr(gc, "freeze")


def contents_of(namespace: dict[str, object]) -> list[object]:
    """Two such lists are compared several times as quickly as two dictionaries."""
    return [*namespace, *namespace.values()]


class Snapshot:
    """The interpreter as every run finds it."""

    def __init__(self) -> None:
        self.descriptors = [os.dup(descriptor) for descriptor in range(3)]
        names = [name for name in PLAIN_MODULES if name in sys.modules]
        self.namespaces = [(vars(sys.modules[name]), {**vars(sys.modules[name])}) for name in names]
        self.contents = [contents_of(namespace) for namespace, _ in self.namespaces]
        self.path = [*sys.path]
        self.depth = sys.getrecursionlimit()
        self.digits: int | None = getattr(sys, "get_int_max_str_digits", lambda: None)()
        self.errors = [stream.errors for stream in (sys.stdin, sys.stdout, sys.stderr)]

    def run(self, program: Callable[[], int]) -> int:
        """Gives the program newly opened streams, and returns its exit code."""
        for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
            stream = open(  # noqa: SIM115
                descriptor,
                "w" if descriptor else "r",
                encoding="utf-8",
                errors=self.errors[descriptor],
                newline="\n",
                closefd=False,
            )
            vars(sys).update({name: stream, f"__{name}__": stream})
        try:
            return program()
        finally:
            self.restore()

    def restore(self) -> None:
        for place, (namespace, saved) in enumerate(self.namespaces):
            if contents_of(namespace) != self.contents[place]:
                # A submodule that the program imported stays loaded, so it must stay in reach.
                new = namespace.keys() - saved.keys()
                added = [name for name in new if type(namespace[name]) is not type(sys)]
                namespace.update(saved)
                for name in added:
                    del namespace[name]
        sys.setrecursionlimit(self.depth)
        if self.digits is not None:
            sys.set_int_max_str_digits(self.digits)
        sys.path[:] = self.path
        atexit._clear()
        # A file that is collected later would close a descriptor of the next run.
        gc.collect()
        for descriptor, copy in enumerate(self.descriptors):
            os.dup2(copy, descriptor)
