#include <stdio.h>

int g[51][50];

int main(void) {
    int n, pairs = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) scanf("%d", &g[i][j]);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) pairs += g[i][j] == g[i][j + 1] && j + 1 < n;
    printf("%d\n", pairs);
}
