from math import isqrt, sqrt
n = int(input())
r = isqrt(n)
print(r)
