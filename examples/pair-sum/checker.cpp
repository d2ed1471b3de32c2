// Called as `checker input output answer`, like a testlib checker.
#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

enum Outcome { RIGHT = 0, WRONG = 1, CHECKER_FAILED = 3 };

int finish(Outcome outcome, const char* why) {
    std::fprintf(stderr, "%s\n", why);
    return outcome;
}

int main(int argc, char** argv) {
    if (argc != 4) return finish(CHECKER_FAILED, "usage: checker input output answer");
    std::ifstream input(argv[1]), output(argv[2]), answer(argv[3]);
    int n = 0, x = 0, jury = 0;
    input >> n >> x;
    std::vector<long long> a(n + 1);
    for (int i = 1; i <= n; i++) input >> a[i];
    if (!input || !(answer >> jury)) return finish(CHECKER_FAILED, "cannot read the input or the answer");

    int i = 0, j = 0;
    std::string extra;
    if (!(output >> i) || (i != -1 && !(output >> j)) || output >> extra)
        return finish(WRONG, "expected two positions, or -1");
    if (i == -1) return jury == -1 ? finish(RIGHT, "no pair") : finish(WRONG, "there is a pair");
    if (i < 1 || i > n || j < 1 || j > n) return finish(WRONG, "a position is out of range");
    if (i == j) return finish(WRONG, "the two positions are the same");
    if (a[i] + a[j] != x) return finish(WRONG, "the two elements do not add up to x");
    return jury == -1 ? finish(CHECKER_FAILED, "the reference missed a pair") : finish(RIGHT, "a pair");
}
