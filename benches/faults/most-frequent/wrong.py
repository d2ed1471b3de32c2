n = int(input())
a = list(map(int, input().split()))
seen = [0] * 10**5
best = 0
for x in a:
    seen[x] += 1
    best = max(best, seen[x])
print(best)
