#include <stdio.h>
int main(void) {
    long long a, b, c;
    scanf("%lld %lld %lld", &a, &b, &c);
    int ok = a + b > c;
    ok = ok && b + c > a;
    ok = ok && a + c >= b;
    puts(ok ? "Yes" : "No");
}
