input()
a = list(map(int, input().split()))
prefix = [sum(a[:i]) for i in range(len(a) + 1)]
print(max(prefix[i + 1] - prefix[i] for i in range(len(a))))
