import math
n = int(input())
digits = n.bit_length()
print(digits)
