import sys
from pathlib import Path

from rule import adds_up

a, b = map(int, sys.stdin.read().split())
if not adds_up(a, b, Path(sys.argv[1])) or (b == 0 and "strict" in sys.argv):
    sys.exit(43)
if b == 0:
    Path(sys.argv[3], "score_multiplier.txt").write_text("0.5")
sys.exit(42)
