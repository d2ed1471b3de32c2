g = [list(map(int, input().split())) for _ in range(3)]
lines = g + [list(column) for column in zip(*g)]
lines += [[g[i][i] for i in range(3)], [g[i][2 - i] for i in range(3)]]
for line in lines:
    if sum(line) != sum(g[0]):
        print("No")
        break
else:
    print("Yes" if all(len(set(row)) > 1 for row in g) else "No")
