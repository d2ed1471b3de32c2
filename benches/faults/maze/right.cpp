#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
char g[502][503];
int main() {
    int h, w, size = 0;
    scanf("%d %d", &h, &w);
    for (int i = 1; i <= h; i++) scanf("%s", g[i] + 1);
    vector<pair<int, int>> queue(250000);
    auto visit = [&](int i, int j) {
        if (g[i][j] == '.') g[i][j] = '#', queue.at(size++) = {i, j};
    };
    visit(1, 1);
    for (int head = 0; head < size; head++) {
        auto [i, j] = queue[head];
        visit(i + 1, j), visit(i - 1, j), visit(i, j + 1), visit(i, j - 1);
    }
    printf("%d\n", size);
}
