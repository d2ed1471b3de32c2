#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
int main() {
    int n, count = 0, end = -1;
    scanf("%d", &n);
    vector<pair<int, int>> spans(n);
    for (auto &s : spans) scanf("%d %d", &s.second, &s.first);
    sort(spans.begin(), spans.end());
    for (auto s : spans)
        if (s.second >= end) count++, end = s.first;
    printf("%d\n", count);
}
