#include <bits/stdc++.h>
using namespace std;
int b[5][8];
int main() {
    int n, m;
    cin >> n >> m;
    bool ok = true;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            cin >> b[i][j];
            if (i > 0 && b[i][j] != b[i - 1][j] + 7) ok = false;
            if (j > 0 && b[i][j] != b[i][j - 1] + 1) ok = false;
        }
    if ((b[0][0] - 1) % 7 + m > 7) ok = false;
    cout << (ok ? "Yes" : "No") << endl;
}
