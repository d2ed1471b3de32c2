#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, total = 0;
    cin >> n;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    for (int i = 0, next = a[0]; i < n; i++) {
        total += next;
        next = a[i + 1];
    }
    cout << total << "\n";
}
