//! Fault: the shark lists the cells that hold a fish before the fish swim, and misses one that
//! has just been filled.

use std::io::Read;

#[derive(Clone, Copy)]
struct Fish {
    number: u32,
    heading: usize,
}

type Grid = [Option<Fish>; 16];

const ROWS: [i32; 8] = [-1, -1, 0, 1, 1, 1, 0, -1];
const COLUMNS: [i32; 8] = [0, -1, -1, -1, 0, 1, 1, 1];

fn towards(cell: usize, heading: usize, distance: i32) -> Option<usize> {
    let row = cell as i32 / 4 + ROWS[heading] * distance;
    let column = cell as i32 % 4 + COLUMNS[heading] * distance;
    ((0..4).contains(&row) && (0..4).contains(&column)).then(|| (row * 4 + column) as usize)
}

fn find(grid: &Grid, number: u32) -> Option<(usize, Fish)> {
    (0..16).find_map(|cell| Some((cell, grid[cell].filter(|fish| fish.number == number)?)))
}

fn swim(grid: &mut Grid, shark: usize) {
    for number in 1..=16 {
        let Some((from, fish)) = find(grid, number) else {
            continue;
        };
        let way = (0..8)
            .map(|turns| (fish.heading + turns) % 8)
            .filter_map(|heading| Some((heading, towards(from, heading, 1)?)))
            .find(|&(_, to)| to != shark);
        if let Some((heading, to)) = way {
            grid[from] = Some(Fish { number, heading });
            grid.swap(from, to);
        }
    }
}

fn best(mut grid: Grid, shark: usize) -> u32 {
    let Some(meal) = grid[shark].take() else {
        return 0;
    };
    let before = grid;
    swim(&mut grid, shark);
    let rest = (1..=3)
        .filter_map(|distance| towards(shark, meal.heading, distance))
        .filter(|&cell| before[cell].is_some())
        .map(|cell| best(grid, cell))
        .max();
    meal.number + rest.unwrap_or(0)
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let mut values = input.split_whitespace().map(|word| word.parse().unwrap());
    let mut grid: Grid = [None; 16];
    for cell in &mut grid {
        let number: u32 = values.next().unwrap();
        let heading = values.next().unwrap() as usize - 1;
        *cell = Some(Fish { number, heading });
    }
    println!("{}", best(grid, 0));
}
