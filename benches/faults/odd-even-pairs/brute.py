n = int(input())
a = list(map(int, input().split()))
print(sum((a[i] + a[j]) % 2 == 0 for i in range(n) for j in range(i)))
