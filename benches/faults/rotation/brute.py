n, s, t = int(input()), input(), input()
print(next((i for i in range(n) if s[i:] + s[:i] == t), -1))
