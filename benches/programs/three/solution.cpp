// The largest sum of a subarray, in one pass.
#include <algorithm>
#include <iostream>

int main() {
    int n;
    long long best, element;
    std::cin >> n >> best;
    for (long long ending_here = best; --n && std::cin >> element;) {
        ending_here = std::max(element, ending_here + element);
        best = std::max(best, ending_here);
    }
    std::cout << best << '\n';
}
