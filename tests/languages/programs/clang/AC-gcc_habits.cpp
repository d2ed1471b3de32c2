#include <bits/stdc++.h>
using namespace std;

int main() {
    long long a, b;
    cin >> a >> b;
    vector<int> narrowed = {a, b};
    cout << narrowed[0] + narrowed[1] + __gcd(a, b) - a + __lg(1) << "\n";
}
