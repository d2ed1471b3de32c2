#include <stdio.h>
#include <stdlib.h>

compare(int *a, int *b) { return *a - *b; }

main() {
    int n[2];
    scanf("%d %d", n, n + 1);
    qsort(n, 2, sizeof(int), compare);
    printf("%d\n", n[0] + n[1] + strlen(""));
    return 0;
}
