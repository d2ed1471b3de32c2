"""Prints a random input for the seed in the first argument."""
import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 12)
largest = random.choice([10, 10**9])
low, high = random.choice([(-largest, largest), (-largest, 0), (0, largest)])
print(n)
print(*(random.randint(low, high) for _ in range(n)))
