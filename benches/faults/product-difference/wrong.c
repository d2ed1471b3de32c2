#include <stdio.h>
#define MOD 1000000007
long long product(int n) {
    long long p = 1, x;
    while (n--) scanf("%lld", &x), p = p * x % MOD;
    return p;
}
int main(void) {
    int n;
    scanf("%d", &n);
    long long a = product(n), b = product(n);
    printf("%lld\n", (a - b) % MOD);
}
