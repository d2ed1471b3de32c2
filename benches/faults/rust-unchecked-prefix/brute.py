n = int(input())
a = list(map(int, input().split()))
print(sum(sum(a[:i]) % 2 == 0 for i in range(n + 1)))
