import sys
from itertools import accumulate
n, q = map(int, input().split())
a = list(map(int, input().split()))
prefix = [0, *accumulate(a)]
out = []
for line in sys.stdin:
    l, r = map(int, line.split())
    out.append(prefix[r] - prefix[l - 1])
print("\n".join(map(str, out)))
