#include <stdio.h>

char seen[1001];

int main(void) {
    int n, x, count = 0;
    scanf("%d", &n);
    while (n--) {
        scanf("%d", &x);
        if (!seen[x]) count++;
        seen[x] = 1;
    }
    printf("%d\n", count);
}
