n = int(input())
a = list(map(int, input().split()))
days = [i for i in range(1, n) if a[i] > 0 > a[i - 1]]
print(sum(a[: days[-1] + 1]) if days else "none")
