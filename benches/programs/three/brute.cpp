// The largest sum of a subarray, by trying them all.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<long long> a(n);
    for (auto &element : a) std::cin >> element;
    long long best = a[0];
    for (int from = 0; from < n; from++) {
        long long sum = 0;
        for (int to = from; to < n; to++) best = std::max(best, sum += a[to]);
    }
    std::cout << best << '\n';
}
