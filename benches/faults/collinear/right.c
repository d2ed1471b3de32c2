#include <stdio.h>
int main(void) {
    long long x[3], y[3];
    for (int i = 0; i < 3; i++) scanf("%lld %lld", &x[i], &y[i]);
    long long left = (x[1] - x[0]) * (y[2] - y[0]), right = (y[1] - y[0]) * (x[2] - x[0]);
    puts(left == right ? "Yes" : "No");
}
