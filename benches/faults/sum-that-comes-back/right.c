#include <stdio.h>

int prefix[200001];

int main(void) {
    int n, x, best = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &x);
        prefix[i + 1] = prefix[i] + x;
    }
    for (int i = 0; i < n; i++)
        if (prefix[i + 1] - prefix[i] > best) best = prefix[i + 1] - prefix[i];
    printf("%d\n", best);
}
