//! reference/accepted/copy_state.cpp line for line, so that the two differ only in their language.

use std::io::Read;

#[derive(Clone, Copy, Default)]
struct Fish {
    row: i32,
    col: i32,
    dir: usize,
    alive: bool,
}

#[derive(Clone, Copy, Default)]
struct Sea {
    cell: [[usize; 4]; 4],
    fish: [Fish; 17],
}

const DR: [i32; 8] = [-1, -1, 0, 1, 1, 1, 0, -1];
const DC: [i32; 8] = [0, -1, -1, -1, 0, 1, 1, 1];

fn inside(row: i32, col: i32) -> bool {
    (0..4).contains(&row) && (0..4).contains(&col)
}

fn move_fish(sea: &mut Sea, shark: (i32, i32)) {
    for id in 1..=16 {
        let fish = sea.fish[id];
        if !fish.alive {
            continue;
        }
        for turn in 0..8 {
            let dir = (fish.dir + turn) % 8;
            let (row, col) = (fish.row + DR[dir], fish.col + DC[dir]);
            if !inside(row, col) || (row, col) == shark {
                continue;
            }
            let other = std::mem::replace(&mut sea.cell[row as usize][col as usize], id);
            if other != 0 {
                (sea.fish[other].row, sea.fish[other].col) = (fish.row, fish.col);
            }
            sea.cell[fish.row as usize][fish.col as usize] = other;
            sea.fish[id] = Fish {
                row,
                col,
                dir,
                alive: true,
            };
            break;
        }
    }
}

fn hunt(mut sea: Sea, row: i32, col: i32) -> usize {
    let meal = std::mem::take(&mut sea.cell[row as usize][col as usize]);
    let dir = sea.fish[meal].dir;
    sea.fish[meal].alive = false;
    move_fish(&mut sea, (row, col));

    let mut rest = 0;
    for step in 1..=3 {
        let (r, c) = (row + DR[dir] * step, col + DC[dir] * step);
        if !inside(r, c) {
            break;
        }
        if sea.cell[r as usize][c as usize] != 0 {
            rest = rest.max(hunt(sea, r, c));
        }
    }
    meal + rest
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let mut values = input
        .split_ascii_whitespace()
        .map(|word| word.parse::<usize>().unwrap());
    let mut sea = Sea::default();
    for row in 0..4 {
        for col in 0..4 {
            let (id, dir) = (values.next().unwrap(), values.next().unwrap() - 1);
            sea.cell[row as usize][col as usize] = id;
            sea.fish[id] = Fish {
                row,
                col,
                dir,
                alive: true,
            };
        }
    }
    println!("{}", hunt(sea, 0, 0));
}
