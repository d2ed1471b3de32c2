"""A fresh set for each test case."""
for _ in range(int(input())):
    input()
    print(len(set(input().split())))
