from math import isqrt
n = int(input())
print("Yes" if all(n % d for d in range(2, isqrt(n) + 1)) else "No")
