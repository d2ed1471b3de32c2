#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>
using namespace std;
int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    vector<int> a(n);
    for (int &x : a) scanf("%d", &x);
    int low = 0, high = n - 1;
    while (true) {
        int pivot = low + rand() % (high - low + 1);
        swap(a[pivot], a[high]);
        int split = low;
        for (int i = low; i < high; i++)
            if (a[i] < a[high]) swap(a[i], a[split++]);
        swap(a[split], a[high]);
        if (split == k - 1) break;
        if (split < k - 1) low = split + 1;
        else high = split - 1;
    }
    printf("%d\n", a[k - 1]);
}
