print(len(bin(int(input()))) - 2)
