#include <stdio.h>
int tree[100001];
int main(void) {
    int n;
    scanf("%d", &n);
    long long total = 0;
    for (int i = 0; i < n; i++) {
        int x, smaller = 0;
        scanf("%d", &x);
        for (int j = x; j; j -= j & -j) smaller += tree[j];
        total += i - smaller;
        for (int j = x; j <= 100000; j += j & -j) tree[j]++;
    }
    printf("%lld\n", (long long)total);
}
