import re
import sys

assert re.fullmatch(rb"\d+ \d+\n", sys.stdin.buffer.read())
