n = int(input())
spans = sorted(tuple(map(int, input().split())) for _ in range(n))
best = []
for l, r in spans:
    best.append(1 + max((c for c, s in zip(best, spans) if s[1] <= l), default=0))
print(max(best))
