#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;
int main() {
    int n;
    scanf("%d", &n);
    vector<int> tails;
    while (n--) {
        int x;
        scanf("%d", &x);
        auto place = upper_bound(tails.begin(), tails.end(), x);
        if (place == tails.end()) tails.push_back(x);
        else *place = x;
    }
    printf("%d\n", (int)tails.size());
}
