import sys
from pathlib import Path

hidden = int(Path(sys.argv[1]).read_text())
print(hidden, flush=True)
sys.exit(42 if int(input()) == hidden > 2 else 43)
