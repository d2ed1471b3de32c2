#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, runs = 0;
    cin >> n;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    for (int i = 0; i < n; i++)
        if (a[i - 1] != a[i] || i == 0) runs++;
    cout << runs << "\n";
}
