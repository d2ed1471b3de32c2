print("HALF", min(int(input()), 20) / 2)
