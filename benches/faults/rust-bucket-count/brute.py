n = int(input())
a = list(map(int, input().split()))
print(sum(a[i] not in a[:i] for i in range(n)))
