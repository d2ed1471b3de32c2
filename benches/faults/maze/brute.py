h, w = map(int, input().split())
free = {(i, j) for i in range(h) for j, c in enumerate(input()) if c == "."}
queue = list(free & {(0, 0)})
free -= {(0, 0)}
for i, j in queue:
    for cell in (i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1):
        if cell in free:
            free.remove(cell)
            queue.append(cell)
print(len(queue))
