// Wrong: the running sum has 32 bits.
#include <cstdio>

int main() {
    int n, best;
    std::scanf("%d %d", &n, &best);
    int sum = best;
    for (int i = 1, next; i < n && std::scanf("%d", &next) == 1; i++) {
        // Added without a sign, so that it wraps the same way under every compiler.
        sum = static_cast<int>(static_cast<unsigned>(sum < 0 ? 0 : sum) + next);
        best = sum > best ? sum : best;
    }
    std::printf("%d\n", best);
}
