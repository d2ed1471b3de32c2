#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
int main() {
    int n, m, far = 1e9;
    scanf("%d %d", &n, &m);
    vector<vector<int>> d(n, vector<int>(n, far));
    while (m--) {
        int u, v, w;
        scanf("%d %d %d", &u, &v, &w);
        d[u - 1][v - 1] = w;
    }
    for (int i = 0; i < n; i++) d[i][i] = 0;
    for (int k = 0; k < n; k++)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++) d[i][j] = min(d[i][j], d[i][k] + d[k][j]);
    long long total = 0;
    for (auto &row : d)
        for (int x : row) total += x < far ? x : 0;
    printf("%lld\n", total);
}
