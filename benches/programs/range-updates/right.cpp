#include <bits/stdc++.h>
using namespace std;
using ll = long long;

struct Info {
    ll sum = 0, lo = LLONG_MAX, hi = LLONG_MIN;
    int len = 0;
};

Info operator+(const Info &a, const Info &b) {
    return {a.sum + b.sum, min(a.lo, b.lo), max(a.hi, b.hi), a.len + b.len};
}

struct Tag {
    bool assign = false;
    ll x = 0;
};

struct SegTree {
    int n;
    vector<Info> info;
    vector<Tag> tag;

    SegTree(const vector<ll> &a) : n(a.size()), info(4 * n), tag(4 * n) {
        function<void(int, int, int)> build = [&](int p, int l, int r) {
            if (r - l == 1) {
                info[p] = {a[l], a[l], a[l], 1};
                return;
            }
            int m = (l + r) / 2;
            build(2 * p, l, m);
            build(2 * p + 1, m, r);
            pull(p);
        };
        build(1, 0, n);
    }

    void pull(int p) { info[p] = info[2 * p] + info[2 * p + 1]; }

    void apply(int p, const Tag &t) {
        Info &v = info[p];
        if (t.assign) {
            v.sum = v.lo = v.hi = 0;
            tag[p] = {true, 0};
        }
        v.sum += t.x * v.len;
        v.lo += t.x;
        v.hi += t.x;
        tag[p].x += t.x;
    }

    void push(int p) {
        apply(2 * p, tag[p]);
        apply(2 * p + 1, tag[p]);
        tag[p] = Tag();
    }

    void update(int p, int l, int r, int x, int y, const Tag &t) {
        if (l >= y || r <= x) return;
        if (l >= x && r <= y) {
            apply(p, t);
            return;
        }
        int m = (l + r) / 2;
        push(p);
        update(2 * p, l, m, x, y, t);
        update(2 * p + 1, m, r, x, y, t);
        pull(p);
    }

    Info query(int p, int l, int r, int x, int y) {
        if (l >= y || r <= x) return Info();
        if (l >= x && r <= y) return info[p];
        int m = (l + r) / 2;
        push(p);
        return query(2 * p, l, m, x, y) + query(2 * p + 1, m, r, x, y);
    }
};

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q;
    cin >> n >> q;
    vector<ll> a(n);
    for (auto &x : a) cin >> x;
    SegTree tree(a);
    while (q--) {
        int kind, l, r;
        ll x;
        cin >> kind >> l >> r >> x;
        if (kind == 3) {
            Info v = tree.query(1, 0, n, l - 1, r);
            cout << v.sum << ' ' << v.lo << ' ' << v.hi << '\n';
        } else {
            tree.update(1, 0, n, l - 1, r, {kind == 2, x});
        }
    }
    cout << tree.info[1].sum << '\n';
}
