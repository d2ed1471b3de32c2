import math
n, k = map(int, input().split())
boxes = math.ceil(n / k)
print(boxes)
