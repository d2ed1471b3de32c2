n = int(input())
g = [input().split() for _ in range(n)]
print(sum(row[j] == row[j + 1] for row in g for j in range(n - 1)))
