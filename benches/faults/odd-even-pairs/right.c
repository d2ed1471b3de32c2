#include <stdio.h>

int main(void) {
    int n, x, count[2] = {0, 0};
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &x);
        count[x % 2]++;
    }
    long long pairs = 0;
    for (int k = 0; k < 2; k++) pairs += 1LL * count[k] * (count[k] - 1) / 2;
    printf("%lld\n", pairs);
}
