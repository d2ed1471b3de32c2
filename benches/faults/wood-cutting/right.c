#include <stdio.h>
int a[100000];
int main(void) {
    int n, k;
    scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    int good = 0, bad = 1000000001;
    while (bad - good > 1) {
        int length = good + (bad - good) / 2;
        long long pieces = 0;
        for (int i = 0; i < n; i++) pieces += a[i] / length;
        if (pieces >= k) good = length;
        else bad = length;
    }
    printf("%d\n", good);
}
