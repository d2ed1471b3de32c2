#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<int> a(n);
    for (auto &x : a) cin >> x;
    int total = 0;
    for (int i = 1; i < n; i++)
        if ((a[i] + a[i - 1]) % 2) total += abs(a[i] - a[i - 1]);
    int low = 0, high = 1000;
    while (low < high) {
        int middle = (low + high) / 2;
        if (middle >= total) high = middle;
        else low = middle + 1;
    }
    cout << low << endl;
}
