#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    map<int, int> seen;
    int pairs = 0;
    for (int i = 0; i < n; i++) {
        int x;
        scanf("%d", &x);
        pairs += seen[x]++;
    }
    cout << pairs << "\n";
}
