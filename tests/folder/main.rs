//! A folder is a problem: `judge` with no flag, on folders as people and their tools lay them out.

mod archives;
mod first_minute;
mod layouts;
mod roles;
mod statements;
#[allow(dead_code)]
#[path = "../cli/support.rs"]
mod support;

use support::Project;

/// The problem is to print the largest of n numbers.
const RIGHT: &str = "input()\nprint(max(map(int, input().split())))\n";
/// It passes the sample, and fails where the last number is the largest.
const WRONG: &str = "n = int(input())\na = list(map(int, input().split()))\nbest = a[0]\nfor i in range(n - 1):\n    best = max(best, a[i])\nprint(best)\n";
const FORMAT: &str = "n: 1..8\na: [n] -9..9\n";
const GENERATOR: &str = "import random, sys\nrandom.seed(int(sys.argv[1]))\nn = random.randint(1, 5)\nprint(n)\nprint(*[random.randint(-9, 9) for _ in range(n)])\n";
const INPUT: &str = "3\n1 7 2\n";
const ANSWER: &str = "7\n";
const FEW: &str = "--cases 30 --no-fix";

fn folder(files: &[(&str, &str)]) -> Project {
    let project = Project::new();
    for (name, content) in files {
        project.write(name, content);
    }
    project
}
