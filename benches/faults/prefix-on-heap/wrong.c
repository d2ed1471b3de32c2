#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n, x;
    scanf("%d", &n);
    long long *prefix = malloc((n + 1) * sizeof *prefix);
    for (int i = 0; i < n; i++) {
        scanf("%d", &x);
        prefix[i + 1] = prefix[i] + x;
    }
    printf("%lld\n", prefix[n]);
}
