// Says n, then answers each guess with "higher", "lower" or "correct". Ten guesses are enough.
// Called as testlib's interactors are: interactor input output answer.
#include <cstdio>

int main(int, char **argv) {
    int n, secret, guess;
    FILE *input = fopen(argv[1], "r");
    if (fscanf(input, "%d %d", &n, &secret) != 2) return 3;
    printf("%d\n", n);
    for (int turn = 0; turn < 10; turn++) {
        fflush(stdout);
        if (scanf("%d", &guess) != 1) return fputs("a guess was expected\n", stderr), 2;
        if (guess < 1 || guess > n) return fprintf(stderr, "%d is out of range\n", guess), 1;
        puts(guess < secret ? "higher" : guess > secret ? "lower" : "correct");
        if (guess == secret) return 0;
    }
    return fputs("more than 10 guesses\n", stderr), 1;
}
