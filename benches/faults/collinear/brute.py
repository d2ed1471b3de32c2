(a, b), (c, d), (e, f) = (map(int, input().split()) for _ in range(3))
print("Yes" if (c - a) * (f - b) == (d - b) * (e - a) else "No")
