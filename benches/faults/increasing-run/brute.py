n = int(input())
a = list(map(int, input().split()))
best = []
for x in a:
    best.append(1 + max((c for c, y in zip(best, a) if y < x), default=0))
print(max(best))
