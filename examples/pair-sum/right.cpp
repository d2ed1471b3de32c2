// Looks for each element's partner among the earlier ones. Prints the later position first.
#include <cstdio>
#include <map>

int main() {
    int n, x;
    std::scanf("%d %d", &n, &x);
    std::map<int, int> position;
    for (int i = 1, element; i <= n; i++) {
        std::scanf("%d", &element);
        if (position.count(x - element)) {
            std::printf("%d %d\n", i, position[x - element]);
            return 0;
        }
        position[element] = i;
    }
    std::puts("-1");
}
