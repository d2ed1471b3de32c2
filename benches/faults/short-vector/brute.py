input()
a = list(map(int, input().split()))
print(sum(sum(a[:i + 1]) for i in range(len(a))))
