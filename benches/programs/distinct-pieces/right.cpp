#include <algorithm>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>
using namespace std;
typedef long long ll;
#define all(x) (x).begin(), (x).end()
#define rep(i, n) for (int i = 0; i < (int)(n); i++)

template <class T> bool chmax(T &a, T b) {
    if (b <= a) return false;
    a = b;
    return true;
}

struct SuffixArray {
    string text;
    int n;
    vector<int> order, rank_of, common;

    explicit SuffixArray(const string &s) : text(s + '#'), n(text.size()) {
        sortSuffixes();
        findCommonPrefixes();
    }

    // Stable, by the class of each position.
    void countingSort(const vector<int> &from, int classes) {
        vector<int> count(classes + 1, 0);
        for (int i : from) count[rank_of[i] + 1]++;
        partial_sum(all(count), count.begin());
        for (int i : from) order[count[rank_of[i]]++] = i;
    }

    int wrap(int i) const {
        return i >= n ? i - n : i;
    }

    int renumber(int half) {
        vector<int> next(n);
        int classes = 1;
        next[order[0]] = 0;
        for (int i = 1; i < n; i++) {
            int a = order[i - 1], b = order[i];
            pair<int, int> before(rank_of[a], rank_of[wrap(a + half)]);
            pair<int, int> here(rank_of[b], rank_of[wrap(b + half)]);
            if (before != here) classes++;
            next[b] = classes - 1;
        }
        rank_of.swap(next);
        return classes;
    }

    void sortSuffixes() {
        order.resize(n);
        rank_of.assign(all(text));
        vector<int> shifted(n);
        iota(all(shifted), 0);
        countingSort(shifted, 128);
        int classes = renumber(0);
        for (int half = 1; half < n && classes < n; half *= 2) {
            rep(i, n) {
                shifted[i] = order[i] - half;
                if (shifted[i] < 0) shifted[i] += n;
            }
            countingSort(shifted, classes);
            classes = renumber(half);
        }
    }

    // Kasai's algorithm.
    void findCommonPrefixes() {
        common.assign(n, 0);
        int length = 0;
        rep(i, n - 1) {
            int before = order[rank_of[i] - 1];
            while (text[i + length] == text[before + length]) length++;
            common[rank_of[i]] = length;
            if (length > 0) length--;
        }
    }
};

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    string s;
    cin >> s;
    SuffixArray suffixes(s);
    ll n = s.size();
    ll pieces = n * (n + 1) / 2;
    int longest = 0;
    for (int length : suffixes.common) {
        pieces -= length;
        chmax(longest, length);
    }
    cout << pieces << ' ' << longest << '\n';
    return 0;
}
