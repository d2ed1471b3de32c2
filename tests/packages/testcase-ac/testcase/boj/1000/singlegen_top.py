print(9, 99)
