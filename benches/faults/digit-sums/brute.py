n = int(input())
a = list(map(int, input().split()))
b = list(map(int, input().split()))
s = [sum(map(int, str(x * y))) for x, y in zip(a, b)]
print(max(x + y for x, y in zip(s, s[1:])))
