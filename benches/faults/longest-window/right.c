#include <stdio.h>
long long a[100000];
int main(void) {
    int n, left = 0, best = 0;
    long long k, sum = 0;
    scanf("%d %lld", &n, &k);
    for (int i = 0; i < n; i++) {
        scanf("%lld", &a[i]);
        sum += a[i];
        while (sum > k) sum -= a[left++];
        if (i - left + 1 > best) best = i - left + 1;
    }
    printf("%d\n", best);
}
