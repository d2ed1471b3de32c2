s, t = input(), input()
row = [0] * (len(t) + 1)
for c in s:
    above, row = row, [0]
    for j, d in enumerate(t):
        row.append(above[j] + 1 if c == d else max(row[j], above[j + 1]))
print(row[-1])
