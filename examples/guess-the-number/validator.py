# The same interactor, called as Kattis calls one: validator input answer feedback_dir/
import sys


def reject(why):
    with open(sys.argv[3] + "judgemessage.txt", "w") as message:
        message.write(why)
    sys.exit(43)


n, secret = map(int, open(sys.argv[1]).read().split())
print(n, flush=True)
for _ in range(10):
    line = sys.stdin.readline()
    if not line.strip().isdigit():
        reject("a guess was expected")
    guess = int(line)
    if not 1 <= guess <= n:
        reject(f"{guess} is out of range")
    print("higher" if guess < secret else "lower" if guess > secret else "correct", flush=True)
    if guess == secret:
        sys.exit(42)
reject("more than 10 guesses")
