#include <stdio.h>

int a[500];

int main(void) {
    int n, runs = 1;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int i = 0; i < n; i++)
        if (a[i + 1] != a[i] && i + 1 < n) runs++;
    printf("%d\n", runs);
}
