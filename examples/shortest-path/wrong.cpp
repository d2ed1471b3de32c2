// Wrong: a vertex's distance is settled when it enters the queue, not when it leaves.
#include <cstdio>
#include <queue>
#include <utility>
#include <vector>

int main() {
    int n, m;
    std::scanf("%d %d", &n, &m);
    std::vector<std::vector<std::pair<int, int>>> roads(n + 1);
    for (int u, v, w; m > 0; m--) {
        std::scanf("%d %d %d", &u, &v, &w);
        roads[u].push_back({v, w});
        roads[v].push_back({u, w});
    }
    std::vector<long long> distance(n + 1, -1);
    std::priority_queue<std::pair<long long, int>> queue;
    distance[1] = 0;
    queue.push({0, 1});
    while (!queue.empty()) {
        int u = queue.top().second;
        queue.pop();
        for (auto [v, w] : roads[u]) {
            if (distance[v] >= 0) continue;
            distance[v] = distance[u] + w;
            queue.push({-distance[v], v});
        }
    }
    for (int v = 1; v <= n; v++) std::printf("%lld%c", distance[v], v < n ? ' ' : '\n');
}
