#include <stdio.h>
#include <string.h>
char s[100001], p[100001];
int border[100001];
int main(void) {
    scanf("%s %s", s, p);
    int m = strlen(p), count = 0;
    for (int i = 1, k = 0; i < m; i++) {
        while (k && p[i] != p[k]) k = border[k - 1];
        border[i] = k += p[i] == p[k];
    }
    for (int i = 0, k = 0; s[i]; i++) {
        while (k && s[i] != p[k]) k = border[k - 1];
        k += s[i] == p[k];
        if (k == m) count++, k = border[k - 1];
    }
    printf("%d\n", count);
}
