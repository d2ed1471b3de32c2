#include <stdio.h>
int main(void) {
    int n, count = 0;
    long long budget;
    scanf("%d %lld", &n, &budget);
    while (n--) {
        long long price, items;
        scanf("%lld %lld", &price, &items);
        if (items < 3) continue;
        long long cost = price * items + 7 * items;
        if (cost <= budget) count++;
    }
    printf("%d\n", count);
}
