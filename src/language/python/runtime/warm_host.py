"""Keeps a Python program warm: starts the interpreter once, and forks it for each run.

Usage: python3 warm_host.py PROGRAM.py. exec/linux/warm.rs has the protocol.
"""

import atexit
import builtins
import gc
import os
import struct
import sys

GO, DONE = 3, 4
LONGEST_REQUEST = 4096

# Importing these early changes no program's answer. `random` seeds itself anew on a fork.
PRELOADABLE = frozenset(
    """array bisect collections copy dataclasses decimal enum fractions functools heapq io
    itertools math numpy operator pprint queue random re statistics string threading time
    typing""".split()
)


def names_in(code):
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            yield from names_in(constant)


def preload(code, folder):
    local_modules = {name.split(".")[0] for name in os.listdir(folder)}
    # A local module may hide a standard one, also from the standard modules that import it.
    if not local_modules & {*getattr(sys, "stdlib_module_names", ()), *PRELOADABLE}:
        for name in sorted(PRELOADABLE.intersection(names_in(code))):
            try:
                __import__(name)
            except ImportError:
                continue  # The program will say so itself.
    # NumPy 1 loads its generator at once, and would give every run the same numbers.
    if "numpy.random" in sys.modules:
        os.register_at_fork(after_in_child=sys.modules["numpy.random"].seed)


def run_as_main(code, main):
    """Runs the program and shuts down as the interpreter would, short of freeing everything."""
    status = 0
    try:
        exec(code, main.__dict__)
    except SystemExit as request:
        if isinstance(request.code, int):
            status = request.code & 0xFF
        elif request.code is not None:
            print(request.code, file=sys.stderr)
            status = 1
    except BaseException as error:
        error.__traceback__ = error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
        status = 1

    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush(sys.stdout, sys.stderr)
    # Dropping the globals closes, and so flushes, any file that the program left open.
    main.__dict__.clear()
    flush(sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__)
    return status


def flush(*streams):
    for stream in streams:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def left_a_process():
    """This process is a subreaper, so whatever a run left behind is now its child."""
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def serve(path):
    sys.argv = [path]
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    preload(code, os.path.dirname(path))
    sys.path[0] = os.path.dirname(path)
    main = type(sys)("__main__")
    main.__dict__.update(__file__=path, __builtins__=builtins)
    host = sys.modules["__main__"]  # Held, so that this module's globals outlive its name.
    sys.modules["__main__"] = main

    record = struct.Struct("<4q").pack
    # The collector would touch, and so copy, every page of the host's objects in each child.
    gc.collect()
    if hasattr(gc, "freeze"):  # PyPy has none.
        gc.freeze()
    os.write(DONE, record(0, 0, 0, 0))
    for request in iter(lambda: os.read(GO, LONGEST_REQUEST), b""):
        child = os.fork()
        if child == 0:
            status = 120
            try:
                os.closerange(GO, DONE + 1)
                sys.argv += map(os.fsdecode, request[2:].split(b"\0")[:-1])
                status = run_as_main(code, main)
            finally:
                os._exit(status)
        _, status, usage = os.wait4(child, 0)
        micros = int((usage.ru_utime + usage.ru_stime) * 1e6)
        os.write(DONE, record(status, micros, usage.ru_maxrss, left_a_process()))
    del host


serve(sys.argv[1])
