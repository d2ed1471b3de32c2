#include <stdio.h>
int main(void) {
    long long n;
    scanf("%lld", &n);
    int prime = 1;
    for (long long d = 2; d * d < n; d++)
        if (n % d == 0) prime = 0;
    puts(prime ? "Yes" : "No");
}
