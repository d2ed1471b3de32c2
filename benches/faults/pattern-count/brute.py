s, p = input(), input()
print(sum(s.startswith(p, i) for i in range(len(s))))
