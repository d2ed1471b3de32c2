#include <stdio.h>
int main(void) {
    int year;
    scanf("%d", &year);
    int leap = year % 4 == 0;
    if (year % 100 == 0) leap = 0;
    printf("%d\n", 365 + leap);
}
