#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, total = 0;
    cin >> n;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    while (!a.empty()) {
        const int &last = a.back();
        a.pop_back();
        total += last;
    }
    cout << total << "\n";
}
