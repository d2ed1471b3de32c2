#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
int main() {
    int n;
    long long limit;
    scanf("%d %lld", &n, &limit);
    vector<long long> lightest(100 * n + 1, 1e9);
    lightest[0] = 0;
    for (int i = 0; i < n; i++) {
        int w, v;
        scanf("%d %d", &w, &v);
        for (int j = 100 * n; j >= v; j--) lightest[j] = min(lightest[j], lightest[j - v] + w);
    }
    int best = 100 * n;
    while (lightest[best] > limit) best--;
    printf("%d\n", best);
}
