#include <bits/stdc++.h>
using namespace std;

int seed = 12345;

int next_random() {
    seed = seed * 1103515245 + 12345;
    return (seed >> 8) & 0x7fffff;
}

int main() {
    int n;
    scanf("%d", &n);
    vector<int> a(n);
    for (int &x : a) scanf("%d", &x);
    for (int i = 1; i < n; i++) swap(a[i], a[next_random() % (i + 1)]);
    sort(a.begin(), a.end());
    printf("%d\n", a[(n - 1) / 2]);
}
