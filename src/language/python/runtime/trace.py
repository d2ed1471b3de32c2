"""Prints the steps of a Python program among its output. language/trace/record.rs has the records."""

from __future__ import annotations

import os
import sys
import threading
import types
from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice

ROOM = (256, 24, 8, 8, 8)
LISTS = (list, tuple, set, frozenset, deque, bytearray, range)
HIDDEN = (types.ModuleType, type, types.FunctionType, types.BuiltinFunctionType, types.MethodType)


def listed(kind: str, items: Iterable[str], is_cut: bool) -> str:
    rest = ("...\4\4" if kind == "{" else "...\4") if is_cut else ""
    return f"\2{kind}{''.join(item + chr(4) for item in items)}{rest}\3"


def shown(value: object, depth: int = 0) -> str:
    if isinstance(value, int) and value.bit_length() > 1000:
        return f"(a number of {value.bit_length()} bits)"
    if isinstance(value, str):
        return repr(value[: ROOM[0]]) + "..." * (len(value) > ROOM[0])
    if value is None or isinstance(value, (int, float, complex)):
        return repr(value)
    if depth + 1 >= len(ROOM):
        return "?"
    if isinstance(value, dict):
        entries = islice(value.items(), ROOM[1])
        parts = (shown(part, depth + 1) for entry in entries for part in entry)
        return listed("{", parts, len(value) > ROOM[1])
    if isinstance(value, LISTS):
        room = ROOM[depth + isinstance(next(iter(value), None), LISTS)]
        items = (shown(item, depth + 1) for item in islice(value, room))
        return listed("(" if isinstance(value, tuple) else "[", items, len(value) > room)
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        return shown(value.tolist(), depth)
    if type(value).__module__ == "__main__" and hasattr(value, "__dict__"):
        fields = vars(value).items()
        return listed("<", (f"{name}\4{shown(it, depth + 1)}" for name, it in fields), False)
    return "?"


class Tracer:
    def __init__(self, steps: int) -> None:
        self.steps_left = steps
        self.calls = 0
        self.output = os.dup(1)
        self.known: dict[str, tuple[int, str]] = {}

    def write(self, text: str) -> None:
        if not sys.stdout.closed:
            sys.stdout.flush()
        os.write(self.output, text.encode(errors="replace"))

    def values(self, frame: types.FrameType, line: int, call: int) -> None:
        is_script = frame.f_code.co_name == "<module>"
        names = frame.f_globals.keys() & frame.f_code.co_names
        seen = {f"^{name}": frame.f_globals[name] for name in sorted(names)}
        seen.update({} if is_script else frame.f_locals)
        records = [f"\36V{line} {call}\37"]
        for label, value in seen.items():
            if isinstance(value, HIDDEN) or label.startswith("^__"):
                continue
            state = (0 if label[0] == "^" else call, shown(value))
            if self.known.get(label) != state:
                self.known[label] = state
                records.append(f"\36={label}\34{state[1]}\37")
        self.write("".join(records))

    def enter(self, frame: types.FrameType, _event: str, _arg: object) -> Callable[..., object] | None:
        name = frame.f_code.co_name
        if frame.f_code.co_filename != "<traced>" or name.startswith("<") and name != "<module>":
            return None
        self.calls += 1
        call, line = self.calls, frame.f_lineno
        if name != "<module>":
            self.write(f"\36L{line} {call}\37")

        def step(frame: types.FrameType, event: str, _arg: object) -> Callable[..., object]:
            nonlocal line
            if line:
                self.values(frame, line, call)
            if event == "line":
                line = frame.f_lineno
                self.steps_left -= 1
                self.write(f"\36{'L' if self.steps_left >= 0 else 'X'}{line} {call}\37")
                if self.steps_left < 0:
                    os._exit(0)
            return step

        return step


def trace(source: str, steps: int) -> None:
    main = types.ModuleType("__main__")
    main.__file__ = __file__
    code, enter = compile(source, "<traced>", "exec", dont_inherit=True), Tracer(steps).enter
    threading.settrace(enter)  # type: ignore[arg-type]
    sys.settrace(enter)  # type: ignore[arg-type]
    exec(code, vars(main))  # noqa: S102
