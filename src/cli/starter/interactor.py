"""Talks with the program. Run as: interactor INPUT OUTPUT ANSWER.

This one hides a number for the program to guess. Its input is `n secret`.
"""

import sys
from pathlib import Path


def require(holds: bool, why: str) -> None:
    if not holds:
        print(why, file=sys.stderr)
        sys.exit(1)


n, secret = map(int, Path(sys.argv[1]).read_text().split()[:2])
print(n, flush=True)
for _ in range(n.bit_length()):
    said = sys.stdin.readline().strip()
    require(said.isdecimal(), "a guess was expected")
    guess = int(said)
    print("higher" if guess < secret else "lower" if guess > secret else "correct", flush=True)
    if guess == secret:
        sys.exit(0)
require(False, "too many guesses")
