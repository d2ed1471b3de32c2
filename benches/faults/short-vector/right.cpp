#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> prefix(n + 1);
    long long total = 0;
    for (int i = 0; i < n; i++) {
        int x;
        cin >> x;
        prefix[i + 1] = prefix[i] + x;
        total += prefix[i + 1];
    }
    cout << total << "\n";
}
