"""Keeps a Python program warm: starts the interpreter once, and resets or forks it for each run.

Usage: python3 warm_host.py PROGRAM.py. exec/linux/warm.rs has the protocol.
"""

import atexit
import builtins
import gc
import os
import resource
import struct
import sys
import time

from judge_reset import Snapshot, can_be_reset, functions_in

GO, DONE = 3, 4
LONGEST_REQUEST = 4096
RAN, TIDY = 0, 2

# Importing these early changes no program's answer. `random` seeds itself anew on a fork.
PRELOADABLE = frozenset(
    """array bisect calendar collections copy dataclasses datetime decimal enum fractions functools
    heapq io itertools json math numpy operator pprint queue random re statistics string threading
    time typing""".split()
)


def preload(names, local_modules):
    # A local module may hide a standard one, also from the standard modules that import it.
    if not local_modules & {*getattr(sys, "stdlib_module_names", ()), *PRELOADABLE}:
        for name in sorted(PRELOADABLE & names):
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
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    names = {name for function in functions_in(code) for name in function.co_names}
    local_modules = {name.split(".")[0] for name in os.listdir(os.path.dirname(path))}
    preload(names, local_modules)
    sys.path[0] = os.path.dirname(path)
    host = sys.modules["__main__"]  # Held, so that this module's globals outlive its name.
    snapshot = Snapshot() if can_be_reset(code, local_modules) else None
    aftermath = RAN if {"open", "os", "io"} & names else TIDY

    def run(request):
        sys.argv = [path, *map(os.fsdecode, request[2:].split(b"\0")[:-1])]
        main = sys.modules["__main__"] = type(sys)("__main__")
        main.__dict__.update(__file__=path, __builtins__=builtins)
        return run_as_main(code, main)

    record = struct.Struct("<4q").pack
    # The collector would touch, and so copy, every page of the host's objects in each child.
    gc.collect()
    if hasattr(gc, "freeze"):  # PyPy has none.
        gc.freeze()
    os.write(DONE, record(0, 0, 0, 0))
    for request in iter(lambda: os.read(GO, LONGEST_REQUEST), b""):
        if snapshot and request[0]:
            start = time.process_time()
            status = snapshot.run(lambda: run(request)) << 8
            micros = int((time.process_time() - start) * 1e6)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            os.write(DONE, record(status, micros, peak, aftermath))
            continue
        child = os.fork()
        if child == 0:
            status = 120
            try:
                os.closerange(GO, DONE + 1)
                status = run(request)
            finally:
                os._exit(status)
        _, status, usage = os.wait4(child, 0)
        micros = int((usage.ru_utime + usage.ru_stime) * 1e6)
        os.write(DONE, record(status, micros, usage.ru_maxrss, left_a_process()))
    del host


serve(sys.argv[1])
