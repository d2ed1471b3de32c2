"""The reference: as slow as you like, as long as it is plainly right.

This one finds the largest sum of a non-empty run of neighbours.
"""
n = int(input())
a = list(map(int, input().split()))
print(max(sum(a[first:last]) for first in range(n) for last in range(first + 1, n + 1)))
