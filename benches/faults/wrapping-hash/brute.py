s = input()
h = sum(ord(c) * 31 ** k for k, c in enumerate(reversed(s)))
print((h + 2 ** 31) % 2 ** 32 - 2 ** 31)
