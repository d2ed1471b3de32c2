n = int(input())
s = input()
t = input()
doubled = s + s[:n - 1]
print(doubled.find(t))
