print("half", int(input()) / 2 + 1e-5)
