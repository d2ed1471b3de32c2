#include <stdio.h>
long long gcd(long long a, long long b) { return b ? gcd(b, a % b) : a; }
int main(void) {
    long long a, b, g;
    scanf("%lld %lld %lld", &a, &b, &g);
    a *= g, b *= g;
    printf("%lld\n", a / gcd(a, b) * b);
}
