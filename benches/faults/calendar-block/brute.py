n, m = map(int, input().split())
b = [list(map(int, input().split())) for _ in range(n)]


def is_block():
    for i in range(n):
        for j in range(m):
            if b[i][j] != b[0][0] + 7 * i + j:
                return False
    return (b[0][0] - 1) % 7 + m <= 7


print("Yes" if is_block() else "No")
