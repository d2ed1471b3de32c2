n = int(input())
print(min(2 * n, 7))
