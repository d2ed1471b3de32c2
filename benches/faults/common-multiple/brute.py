from math import gcd
a, b, g = map(int, input().split())
print(a * b * g // gcd(a, b))
