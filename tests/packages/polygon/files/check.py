import sys
from pathlib import Path

output, answer = (Path(name).read_text().strip() for name in sys.argv[2:4])
print("points", 100 if output == answer else 50 if output == "0" else 0, file=sys.stderr)
sys.exit(7)
