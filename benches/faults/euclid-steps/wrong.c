#include <stdio.h>
int main(void) {
    long long a, b;
    scanf("%lld %lld", &a, &b);
    for (int step = 0; step < 27 && b; step++) {
        long long rest = a % b;
        a = b;
        b = rest;
    }
    printf("%lld\n", a);
}
