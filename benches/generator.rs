//! Measures the aimed generator against uniform boards, and the shrinker on what it finds.
//!
//! Prints the tables of `docs/shark.md`. Only the times vary from run to run.

#[path = "../tests/shark/support/mod.rs"]
#[allow(dead_code, reason = "the benchmark uses a part")]
mod shark_support;

use std::collections::HashSet;
use std::hint::black_box;
use std::time::Instant;

use judge::model::Size;
use judge::problem::Generator as _;
use judge::shark::Shark;
use judge::shark::board::Board;
use judge::shark::event_log::EventLog;
use judge::shark::game_tree::Shape;
use judge::shark::generator::BoardGenerator;
use judge::shark::mistakes::{CATALOGUE, Model};
use judge::shark::sampler::Sampler;
use shark_support::best_known::{BEST_KNOWN, is_near};
use shark_support::unlisted::Unlisted;
use shark_support::{
    Behaviour, Shrunk, behaviour_of, fails, generated, handcrafted, model, shrink,
};

const SEEDS: u64 = 20;
const CASES: usize = 1000;
const LONG_RUN: u64 = 100_000;
/// Failing boards from which each fault is shrunk.
const STARTS: usize = 10;

type Program = dyn Fn(&Board) -> Behaviour;

fn main() {
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let aimed: Vec<Vec<Board>> = (0..SEEDS).map(generated).collect();
    cost();
    detection(&aimed);
    shrinking(&aimed.concat());
}

fn cost() {
    let start = Instant::now();
    (0..SEEDS).for_each(|seed| drop(black_box(BoardGenerator::new(seed))));
    println!("A pool takes {:.0?}.", start.elapsed() / SEEDS as u32);

    let (shark, start) = (Shark::new(), Instant::now());
    let inputs: HashSet<String> = (0..LONG_RUN)
        .map(|index| shark.generate(0, index).unwrap().input)
        .collect();
    println!(
        "A case and its answer take {:.0?}.",
        start.elapsed() / LONG_RUN as u32
    );
    let games: HashSet<_> = inputs
        .iter()
        .map(|input| EventLog::of(&input.parse().unwrap()).decisive)
        .collect();
    println!(
        "{LONG_RUN} cases hold {} boards and {} sets of decisive events.",
        inputs.len(),
        games.len()
    );
}

fn detection(aimed: &[Vec<Board>]) {
    let uniform = |seed| {
        let mut sampler = Sampler::new("uniform boards", seed, 0);
        (0..CASES).map(|_| sampler.uniform_board()).collect()
    };
    let uniform: Vec<Vec<Board>> = (0..SEEDS).map(uniform).collect();
    // A mistake is as hard to catch as its hardest variant.
    let row = |name: &str, variants: Vec<Box<Program>>| {
        let [aimed, uniform] = [aimed, &uniform].map(|runs| {
            let scores = variants.iter().map(|program| first_failures(program, runs));
            let (missed, middle) = scores.max().unwrap();
            let middle = if middle > CASES {
                "none".to_owned()
            } else {
                middle.to_string()
            };
            format!("{} | {middle}", runs.len() - missed)
        });
        println!("| {name} | {aimed} | {uniform} |");
    };

    println!(
        "\n| Fault | Aimed: seeds of {SEEDS} | median case | Uniform: seeds of {SEEDS} | median case |"
    );
    println!("|---|--:|--:|--:|--:|");
    for mistake in CATALOGUE {
        let variants = Model::singles().filter(|model| model.ids() == [mistake.id]);
        row(
            &format!("`{}`", mistake.id),
            variants
                .map(|model| Box::new(behaviour_of(model)) as _)
                .collect(),
        );
    }
    for fault in Unlisted::ALL {
        row(&format!("{fault:?}"), vec![Box::new(fault.behaviour())]);
    }
}

/// The runs that miss a fault, and the median number of the case that catches it.
fn first_failures(program: &Program, runs: &[Vec<Board>]) -> (usize, usize) {
    let first = |boards: &Vec<Board>| {
        1 + boards
            .iter()
            .take_while(|board| !fails(program, board))
            .count()
    };
    let firsts: Vec<usize> = runs.iter().map(first).collect();
    (
        firsts.iter().filter(|&&first| first > CASES).count(),
        median(firsts),
    )
}

fn shrinking(aimed: &[Board]) {
    println!("\n| Mistake | Best known | Near it | Worst | Median runs | Mean time |");
    println!("|---|---|--:|---|--:|--:|");
    let handcrafted = handcrafted();
    for (id, best) in BEST_KNOWN {
        let program = behaviour_of(model(id));
        let by_name = handcrafted
            .iter()
            .filter(|board| fails(&program, board))
            .take(STARTS / 2);
        let (results, effort) = shrink_all(&program, &starts(&program, by_name.chain(aimed)));
        let near = results
            .iter()
            .filter(|shrunk| is_near(&shrunk.size.0, &best))
            .count();
        let worst = results.iter().map(|shrunk| &shrunk.size).max().unwrap();
        println!(
            "| `{id}` | {} | {near} of {STARTS} | {worst} | {effort} |",
            Size(best.to_vec())
        );
    }

    println!("\n| Fault | Median start | Best | Median | Median runs | Mean time |");
    println!("|---|---|---|---|--:|--:|");
    for fault in Unlisted::ALL {
        let program = fault.behaviour();
        // Spread over several seeds, since the failures of one are related.
        let starts = starts(&program, aimed.iter().step_by(3));
        let (results, effort) = shrink_all(&program, &starts);
        let sizes: Vec<&Size> = results.iter().map(|shrunk| &shrunk.size).collect();
        let start = median(
            starts
                .iter()
                .map(|board| Shape::of(board).size(board))
                .collect(),
        );
        let best = *sizes.iter().min().unwrap();
        println!(
            "| {fault:?} | {start} | {best} | {} | {effort} |",
            median(sizes)
        );
    }
}

fn starts<'a>(program: &Program, boards: impl Iterator<Item = &'a Board>) -> Vec<Board> {
    boards
        .copied()
        .filter(|board| fails(program, board))
        .take(STARTS)
        .collect()
}

/// The results, and the last two cells of their row.
fn shrink_all(program: &Program, starts: &[Board]) -> (Vec<Shrunk>, String) {
    let start = Instant::now();
    let results: Vec<Shrunk> = starts.iter().map(|board| shrink(program, board)).collect();
    let time = start.elapsed() / results.len() as u32;
    let runs = median(results.iter().map(|shrunk| shrunk.runs).collect());
    (results, format!("{runs} | {} ms", time.as_millis()))
}

fn median<T: Ord>(mut values: Vec<T>) -> T {
    values.sort();
    values.swap_remove(values.len() / 2)
}
