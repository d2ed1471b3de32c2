"""Tries every pair, and prints the first that fits."""
from itertools import combinations

n, x = map(int, input().split())
a = list(map(int, input().split()))
pairs = ((i + 1, j + 1) for i, j in combinations(range(n), 2) if a[i] + a[j] == x)
print(*next(pairs, [-1]))
