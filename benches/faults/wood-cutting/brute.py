n, k = map(int, input().split())
a = list(map(int, input().split()))
low, high = 0, max(a)
while low < high:
    mid = (low + high + 1) // 2
    if sum(x // mid for x in a) >= k:
        low = mid
    else:
        high = mid - 1
print(low)
