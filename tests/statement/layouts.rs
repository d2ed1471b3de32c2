//! Statements that are understood in full.

use crate::support::{brief, prose, shown};

#[test]
fn prose_is_read() {
    let mut wrong = Vec::new();
    for (input, sample, format) in [
        (
            r"The only line contains three integers $l$, $r$ and $k$ ($1 \le l < r \le 10^9$, $|k| \le r - l$).",
            "1 5 -2",
            "l: 1..999_999_999 r: l+1..1e9 k: -(r-l)..r-l",
        ),
        (
            r"The first line contains two integers $n$ and $m$ ($1 \le n, m \le 1000$, $n \cdot m \le 5000$). Each of the next $n$ lines contains $m$ characters `.` or `#`.",
            "2 3 / .#. / ###",
            "n: 1..1000 m: 1..min(1000, 5000/n) / g: grid [n][m] of \"#.\"",
        ),
        (
            r"The first line contains an even integer $n$ ($2 \le n \le 100$). The second line contains a string $s$ of length $n$, consisting of lowercase letters `a` and `b`.",
            "4 / abba",
            "n: 2..100 where n%2 == 0 / s: string [n] of \"ab\"",
        ),
        (
            r"The first line contains $n$ ($1 \le n \le 50$). The second line contains $n$ distinct integers $p_1, \dots, p_n$ ($1 \le p_i \le n$). The third line contains $n$ integers $x_1, \dots, x_n$ ($0 \le x_1 < x_2 < \dots < x_n \le 500$).",
            "2 / 2 1 / 0 9",
            "n: 1..50 / p: permutation of 1..n / x: [n] sorted distinct 0..500",
        ),
        (
            r"The first line contains an integer $n$ ($2 \le n \le 99$). Each of the next $n-1$ lines contains three integers $u$, $v$ and $w$ ($1 \le u, v \le n$, $1 \le w \le 9$). The edges form a tree.",
            "3 / 1 2 5 / 3 2 1",
            "n: 2..99 / tree on 1..n w: 1..9",
        ),
        (
            r"The first line contains two integers $n$ and $m$ ($2 \le n \le 99$, $1 \le m \le 500$). Then $m$ lines follow. The $i$-th of them contains two integers $u_i$ and $v_i$ ($1 \le u_i, v_i \le n$). The graph is connected, and there are no self-loops or multiple edges.",
            "3 2 / 1 2 / 3 2",
            "n: 2..99 m: n-1..min(500, n*(n-1)/2) / simple connected graph on 1..n with m edges",
        ),
        (
            r"The first line contains $n$ ($2 \le n \le 99$). The second line contains $n-1$ integers $p_2, \dots, p_n$ ($1 \le p_i < i$).",
            "3 / 1 2",
            "n: 2..99 / p: [n-1] 1..index",
        ),
        (
            r"The first line contains $t$ ($1 \le t \le 9$) — the number of test cases. Each test case consists of one line with a binary string $s$ ($1 \le |s| \le 50$). The total length of the strings does not exceed $100$.",
            "2 / 10 / 1",
            "t: 1..9 / repeat t: / >s: string [1..50] of \"01\" where sum(len(s)) <= 100",
        ),
        (
            "The first line contains two integers $n$ and $q$ ($1 \\le n, q \\le 99$). The next $q$ lines describe the queries:\n\n- $1$ $i$ $x$ ($1 \\le i \\le n$, $0 \\le x \\le 9$)\n- $2$ $l$ $r$ ($1 \\le l \\le r \\le n$)",
            "3 2 / 1 2 0 / 2 1 3",
            "n: 1..99 q: 1..99 / repeat q: / >one of: / >>\"1\" i: 1..n x: 0..9 / >>\"2\" l: 1..n r: l..n",
        ),
        (
            "The first input line has an integer $n$: the number of coins.\n\nThe second line has $n$ integers $x_1,x_2,\\dots,x_n$: the value of each coin.\n\n# Constraints\n\n- $1 \\le n \\le 20$\n- $1 \\le x_i \\le 10^6$",
            "2 / 4 5",
            "n: 1..20 / x: [n] 1..1e6",
        ),
    ] {
        let statement = prose(input, sample);
        if statement.format.is_err() || brief(&statement) != format || !statement.unread.is_empty()
        {
            wrong.push(statement.format);
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_shown_layout_is_read() {
    let mut wrong = Vec::new();
    for (constraints, block, sample, format) in [
        (
            r"$1 \le K \le N \le 100$; $0 \le A_i < 2^{10}$ $(1 \le i \le N)$; All values in input are integers.",
            "N K / A_1 A_2 ... A_N",
            "2 1 / 0 7",
            "N: 1..100 K: 1..N / A: [N] 0..1023",
        ),
        (
            r"$1 \le H, W \le 9$; $0 \le A_{ij} \le 5$",
            "H W / A_{11} ... A_{1W} / : / A_{H1} ... A_{HW}",
            "2 3 / 1 2 3 / 0 0 5",
            "H: 1..9 W: 1..9 / A: [H][W] 0..5",
        ),
        (
            r"$1 \le H, W \le 9$; $0 \le A_{ij} \le 5$",
            "H W / A_{11} ... A_{1W} / : / A_{H1} ... A_{HW}",
            "2 3 / 123 / 005",
            "H: 1..9 W: 1..9 / A: grid [H][W] of \"0-5\"",
        ),
        (
            r"$1 \le N \le 9$; $1 \le x_i, y_i \le 50$; $(x_i, y_i) \ne (x_j, y_j)$ if $i \ne j$",
            "N / x_1 y_1 / ... / x_N y_N",
            "2 / 1 1 / 1 2",
            "N: 1..9 / repeat N: / >x: 1..50 y: 1..50 / where distinct(x, y)",
        ),
        (
            r"$1 \le N \le 9$; $1 \le k_i \le 4$; $a_{i,j}$ is $0$ or $1$.",
            "N / k_1 a_{1,1} ... a_{1,k_1} / : / k_N a_{N,1} ... a_{N,k_N}",
            "2 / 2 0 1 / 1 1",
            "N: 1..9 / repeat N: / >k: 1..4 a: [k] 0..1",
        ),
        (
            r"$1 \le N \le 99$; $|S| = N$; Each character of $S$ is `L` or `R`.",
            "S",
            "LRL",
            "S: string [1..99] of \"LR\"",
        ),
    ] {
        let statement = shown(constraints, block, sample);
        if statement.format.is_err() || brief(&statement) != format || !statement.unread.is_empty()
        {
            wrong.push(statement.format);
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
