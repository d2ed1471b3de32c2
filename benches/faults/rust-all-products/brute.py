n = int(input())
a = list(map(int, input().split()))
print(sum(x * y for x in a for y in a))
