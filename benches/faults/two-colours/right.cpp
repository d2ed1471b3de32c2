#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
vector<int> g[100001];
int colour[100001];
bool paint(int u, int c) {
    if (colour[u]) return colour[u] == c;
    colour[u] = c;
    for (int v : g[u])
        if (!paint(v, -c)) return false;
    return true;
}
int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    while (m--) {
        int u, v;
        scanf("%d %d", &u, &v);
        g[u].push_back(v), g[v].push_back(u);
    }
    bool ok = true;
    for (int u = 1; u <= n; u++)
        if (!colour[u]) ok &= paint(u, 1);
    puts(ok ? "Yes" : "No");
}
