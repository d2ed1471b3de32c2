#include <stdio.h>
int parent[200001];
int find(int x) {
    if (parent[x] == x) return x;
    return parent[x] = find(parent[x]);
}
int main(void) {
    int n, m, count = 0;
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= n; i++) parent[i] = i;
    while (m--) {
        int u, v;
        scanf("%d %d", &u, &v);
        u = find(u), v = find(v);
        parent[u] = v;
    }
    for (int i = 1; i <= n; i++) count += find(i) == i;
    printf("%d\n", count);
}
