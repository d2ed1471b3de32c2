"""Says whether an output is right, where several are. Run as: checker INPUT OUTPUT ANSWER."""

import sys
from pathlib import Path

# The words of the input, of the program's output, and of the brute force's answer.
given, output, answer = (Path(path).read_text().split() for path in sys.argv[1:4])


def require(holds: bool, why: str) -> None:
    if not holds:
        print(why, file=sys.stderr)
        sys.exit(1)


# Replace this line with the rules of the problem.
require(output == answer, "the output is not the answer")
