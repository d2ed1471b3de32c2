# Importing it takes longer than most runs.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    _JudgeOperand = Callable[[int, object], object]
    _JudgeRuntime = tuple[Callable[[int], None], list[_JudgeOperand], Callable[..., object]]


def _judge_start(counters: int, watched: int, budget: int) -> "_JudgeRuntime":
    """Returns the functions that count what a Python program runs, and record its values.

    The program shares these globals, and may give any built-in name another meaning.
    """
    import atexit
    import os
    from builtins import Exception, abs, int, isinstance, open

    hits = [0] * counters
    # For each place: the times equal, the closest two operands, and the largest.
    places = [[0, 0, 0, 0] for _ in [0] * watched]
    lefts = [0] * watched
    turns = [0] * (2 * watched)
    no_slots: "dict[int, object]" = {}
    limit = 1 << 63
    turn = 0

    def report() -> None:
        numbers = " ".join([f"{number:d}" for place in places for number in place])
        counts = " ".join([f"{count}" for count in hits])
        lines = f"\n#judge-operands {numbers}\n#judge-counts {budget <= 0:d} {counts}\n"
        os.write(2, lines.encode())

    def hit(counter: int) -> None:
        nonlocal budget
        hits[counter] += 1
        budget -= 1
        if budget <= 0:
            raise SystemExit(124)

    def operand(slot: int, value: object) -> object:
        turns[slot] += 1
        if turns[slot] == 256:
            # Recording takes most of a long run. This returns its second argument, and is built in.
            operands[slot] = no_slots.get
        if isinstance(value, int) and -limit < value < limit:
            place, left = places[slot >> 1], lefts[slot >> 1]
            if not slot & 1:
                lefts[slot >> 1] = value
                if abs(value) > place[3]:
                    place[3] = abs(value)
            elif left == value:
                place[0] += 1
            elif place[1] == place[2] or abs(left - value) < abs(place[1] - place[2]):
                place[1:3] = left, value
        return value

    def known(term: "Callable[[], object]") -> str:
        try:
            value = term()
        except Exception:  # noqa: BLE001
            return "?"
        return f"{value:d}" if isinstance(value, int) else "?"

    def angel(value: object, *terms: "Callable[[], object]") -> object:
        nonlocal turn
        turn += 1
        if turn <= 32:
            values = " ".join([known(term) for term in (lambda: value, *terms)])
            os.write(2, f"\n#judge-angel {values}\n".encode())
        if turn == 1:
            with open("judge-switch", encoding="utf-8") as switch:
                chosen.extend([int(word) for word in switch.readline().split()[-2:]])
        return chosen[1] if turn == chosen[0] else value

    chosen: "list[int]" = []
    operands: "list[_JudgeOperand]" = [operand] * (2 * watched)
    atexit.register(report)
    return hit, operands, angel
