n = int(input())
a = list(map(int, input().split()))
print(sum(abs(x - y) for x, y in zip(a, a[1:]) if (x - y) % 2))
