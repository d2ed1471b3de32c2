#include <stdio.h>
#include <string.h>
int seen[1000001], a[200000];
int main(void) {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, count = 0;
        scanf("%d", &n);
        for (int i = 0; i < n; i++) scanf("%d", &a[i]), count += !seen[a[i]]++;
        printf("%d\n", count);
        memset(seen, 0, sizeof seen);
    }
}
