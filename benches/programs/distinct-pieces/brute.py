s = input()
n = len(s)
shared = [0] * n
for gap in range(1, n):
    run = 0
    for i in range(n - 1, gap - 1, -1):
        run = run + 1 if s[i] == s[i - gap] else 0
        shared[i] = max(shared[i], run)
print(n * (n + 1) // 2 - sum(shared), max(shared))
