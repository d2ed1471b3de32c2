import math
n = int(input())
digits = int(math.log2(n)) + 1
print(digits)
