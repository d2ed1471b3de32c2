print("HALF", int(input()) // 2)
