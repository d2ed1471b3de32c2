// Kadane's algorithm.
#include <climits>
#include <cstdio>

int main() {
    int n;
    std::scanf("%d", &n);
    long long best = LLONG_MIN, ending_here = 0;
    while (n--) {
        long long element;
        std::scanf("%lld", &element);
        ending_here = ending_here > 0 ? ending_here + element : element;
        if (ending_here > best) best = ending_here;
    }
    std::printf("%lld\n", best);
}
