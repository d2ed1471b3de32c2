n = int(input())
a = list(map(int, input().split()))
b = list(map(int, input().split()))
sums = []
for x, y in zip(a, b):
    product, total = x * y, 0
    while product:
        total += product % 10
        product //= 10
    sums.append(total)
seen = {sums[i] + sums[i + 1] for i in range(n - 1)}
for answer in range(86, 0, -1):
    if answer in seen:
        print(answer)
        break
