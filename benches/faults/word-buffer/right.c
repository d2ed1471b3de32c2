#include <stdio.h>
#include <string.h>

char s[101];

int main(void) {
    scanf("%s", s);
    for (int i = strlen(s) - 1; i >= 0; i--) putchar(s[i]);
    putchar('\n');
}
