#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    int total = 0;
    cin >> n;
    for (int i = 0; i < n; i++) {
        int x;
        cin >> x;
        total += x;
    }
    cout << total << "\n";
}
