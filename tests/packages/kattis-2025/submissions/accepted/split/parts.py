def split(n):
    return n - 1, 1
