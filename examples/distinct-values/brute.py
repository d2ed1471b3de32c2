"""Counts the elements that no earlier one equals."""
for _ in range(int(input())):
    n = int(input())
    a = input().split()
    print(sum(a[i] not in a[:i] for i in range(n)))
