#include <stdio.h>

char s[200001];

int main(void) {
    int hash = 0;
    scanf("%s", s);
    for (int i = 0; s[i]; i++) hash = hash * 31 + s[i];
    printf("%d\n", hash);
}
