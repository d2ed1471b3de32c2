s = input()
stack = []
ok = True
for c in s:
    if c in "([":
        stack.append(c)
    elif not stack:
        ok = False
    elif stack.pop() + c not in ("()", "[]", "[)"):
        ok = False
print("Yes" if ok and not stack else "No")
