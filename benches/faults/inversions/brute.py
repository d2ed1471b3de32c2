n = int(input())
a = list(map(int, input().split()))
tree, total = [0] * 100001, 0
for x in reversed(a):
    i = x - 1
    while i:
        total += tree[i]
        i &= i - 1
    while x <= 100000:
        tree[x] += 1
        x += x & -x
print(total)
