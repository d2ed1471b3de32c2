#include <stdio.h>
long long tree[100002];
int n, q;
void add(int i, long long x) {
    for (; i < n; i += i & -i) tree[i] += x;
}
int main(void) {
    scanf("%d %d", &n, &q);
    while (q--) {
        int kind, l, r, x;
        scanf("%d %d", &kind, &l);
        if (kind == 1) {
            scanf("%d %d", &r, &x);
            add(l, x), add(r + 1, -x);
        } else {
            long long sum = 0;
            for (; l; l -= l & -l) sum += tree[l];
            printf("%lld\n", sum);
        }
    }
}
