n, m = map(int, input().split())
label = list(range(n))
for _ in range(m):
    u, v = (label[int(x) - 1] for x in input().split())
    label = [u if x == v else x for x in label]
print(len(set(label)))
