"""Exits 0 if standard input is a valid input, and otherwise says what is wrong."""
import sys

try:
    [n], a = ([int(token) for token in line.split()] for line in sys.stdin)
except ValueError:
    sys.exit("expected a line with n, and a line of integers")
if not 1 <= n <= 100_000:
    sys.exit("n is out of range")
if len(a) != n:
    sys.exit(f"expected {n} elements, found {len(a)}")
if any(abs(element) > 10**9 for element in a):
    sys.exit("an element is out of range")
