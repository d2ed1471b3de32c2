#include "testlib.h"

int main(int argc, char **argv) {
    registerGen(argc, argv, 1);
    int n = rnd.next(1, 20);
    printf("%d\n", n);
    for (int i = 1; i <= n; i++) printf("%d%c", rnd.next(-100, 100), i == n ? '\n' : ' ');
}
