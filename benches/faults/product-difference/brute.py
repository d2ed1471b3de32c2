from math import prod
n = int(input())
a = list(map(int, input().split()))
b = list(map(int, input().split()))
print((prod(a) - prod(b)) % (10**9 + 7))
