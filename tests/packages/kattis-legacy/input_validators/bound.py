import sys

most = int(sys.argv[1]) if sys.argv[1:] else 1000
assert 1 <= int(sys.stdin.read()) <= most, "out of range"
sys.exit(42)
