# Importing it takes longer than most runs.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def _judge_start(counters: int, budget: int) -> "Callable[[int], None]":
    """Returns the function that counts what a Python program runs.

    The program shares these globals, and may give any built-in name another meaning.
    """
    import atexit
    import os

    hits = [0] * counters

    def report(cut_off: int) -> None:
        counts = " ".join([f"{count}" for count in hits])
        os.write(2, f"\n#judge-counts {cut_off} {counts}\n".encode())

    def hit(counter: int) -> None:
        nonlocal budget
        hits[counter] += 1
        budget -= 1
        if not budget:
            report(1)
            os._exit(124)

    atexit.register(report, 0)
    return hit
