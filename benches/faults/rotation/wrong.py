n = int(input())
s = input()
t = input()
doubled = s + s[:n - 2]
print(doubled.find(t))
