n = int(input())
to = [int(x) - 1 for x in input().split()]
count = 0
for cell in range(n):
    seen = set()
    while cell != 0 and cell not in seen:
        seen.add(cell)
        cell = to[cell]
    count += cell == 0
print(count)
