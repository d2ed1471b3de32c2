import sys

print(int(sys.argv[1]) * 37 % 99 + 1, 50)
