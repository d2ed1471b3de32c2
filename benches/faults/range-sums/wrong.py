import sys
from itertools import accumulate
n, q = map(int, input().split())
a = list(map(int, input().split()))
prefix = [0, *accumulate(a)]
out = []
for line in sys.stdin:
    l, r = map(int, line.split())
    out.append(sum(a[l - 1:r]))
print("\n".join(map(str, out)))
