from math import isqrt, sqrt
n = int(input())
r = int(sqrt(n))
print(r)
