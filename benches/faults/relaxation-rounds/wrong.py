n = int(input())
to = [int(x) - 1 for x in input().split()]
good = [True] + [False] * (n - 1)
rounds, changed = 0, True
while changed and rounds < 12:
    rounds += 1
    changed = False
    for cell in range(n):
        if not good[cell] and good[to[cell]]:
            good[cell] = changed = True
print(sum(good))
