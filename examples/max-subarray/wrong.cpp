// Wrong: the best sum starts from 0, as if the subarray could be empty.
#include <cstdio>

int main() {
    int n, element;
    long long best = 0, sum = 0;
    std::scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        std::scanf("%d", &element);
        sum += element;
        if (sum < 0) sum = 0;
        if (sum > best) best = sum;
    }
    std::printf("%lld\n", best);
}
