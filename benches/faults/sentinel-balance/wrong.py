n = int(input())
a = list(map(int, input().split()))
UNSET = -1234567
balance, answer = a[0], UNSET
for i in range(1, n):
    balance += a[i]
    if a[i] > 0 and a[i - 1] < 0:
        answer = balance
if answer == UNSET:
    print("none")
else:
    print(answer)
