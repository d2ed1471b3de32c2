#include <algorithm>
#include <cstdio>
#include <cstring>
#include <vector>
using namespace std;
char s[12001], t[12001];
int main() {
    scanf("%s %s", s, t);
    int n = strlen(s), m = strlen(t);
    int rows = n + 1;
    vector<vector<long long>> best(rows, vector<long long>(m + 1));
    for (int i = 1; i <= n; i++) {
        auto &row = best[i % rows], &above = best[(i - 1) % rows];
        for (int j = 1; j <= m; j++)
            row[j] = max({row[j - 1], above[j], above[j - 1] + (s[i - 1] == t[j - 1])});
    }
    printf("%lld\n", best[n % rows][m]);
}
