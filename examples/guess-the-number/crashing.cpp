#include <cstdio>
#include <cstdlib>

int main() {
    int low = 1, high;
    char reply[16];
    if (scanf("%d", &high) != 1) abort();
    while (true) {
        int middle = (low + high) / 2;
        printf("%d\n", middle);
        fflush(stdout);
        if (scanf("%15s", reply) != 1) abort();
        if (reply[0] == 'c') return 0;
        if (low > 1) abort();  // stands for any crash in the middle of the talk
        if (reply[0] == 'h') low = middle + 1;
        else high = middle - 1;
    }
}
