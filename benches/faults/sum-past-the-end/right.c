#include <stdio.h>

int a[500];

int main(void) {
    int n, total = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int k = 0; k < n; k++) total += a[k];
    printf("%d\n", total);
}
