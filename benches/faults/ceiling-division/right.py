import math
n, k = map(int, input().split())
boxes = (n + k - 1) // k
print(boxes)
