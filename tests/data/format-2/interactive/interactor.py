import sys

n = int(open(sys.argv[1]).read())
print(n, flush=True)
sys.exit(0 if int(input()) == 2 * n else 1)
