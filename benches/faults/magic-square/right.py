g = [list(map(int, input().split())) for _ in range(3)]
want = sum(g[0])
ok = True
for i in range(3):
    if sum(g[i]) != want or g[0][i] + g[1][i] + g[2][i] != want or len(set(g[i])) == 1:
        ok = False
if g[0][0] + g[1][1] + g[2][2] != want:
    ok = False
if g[0][2] + g[1][1] + g[2][0] != want:
    ok = False
print("Yes" if ok else "No")
