//! Every budget of work in generating, reading, mutating and shrinking inputs.
//!
//! Each is a count, or a threshold on the time that the reference reports. None reads the clock.

use std::time::Duration;

// Generating and reading with a format. A unit of work is about one arithmetic operation.

/// The work of generating one input, over all attempts.
pub const GENERATION_WORK: usize = 100_000_000 * VALUE_COST;
/// Reading an input may take as much work as generating one, plus this for each of its bytes.
pub const READING_WORK_PER_BYTE: usize = 200;
/// The work of drawing one number or character.
pub const VALUE_COST: usize = 5;
/// The work of discarding a part of an input, which includes writing an error message.
pub const DEAD_END_COST: usize = 200 * VALUE_COST;
/// The work of deciding what the next value must be for its totals to come out right.
pub const STEERING_COST: usize = 40;
/// The work of drawing one value and testing it against those totals.
pub const STEERED_DRAW_COST: usize = 25;
/// The work of testing whether a number is prime.
pub const PRIME_TEST_COST: usize = 20;
/// Attempts at a whole input.
pub const INPUT_ATTEMPTS: u32 = 400;
/// Attempts at the requested level, before larger and smaller levels are tried.
pub const ATTEMPTS_AT_LEVEL: u32 = 40;
/// Attempts at one repetition of a block.
pub const REPETITION_ATTEMPTS: u32 = 20;
/// Attempts at an array, a string or a block whose `where` is checked after it.
pub const CONDITION_ATTEMPTS: u32 = 8;
/// Draws of a single value that must meet a `where`.
pub const VALUE_ATTEMPTS: u32 = 50;
/// Draws in each of the four stages of the search for a value that suits its totals.
pub const STEERING_ATTEMPTS: usize = 8;
/// Lines and repetitions with no value in one input. The input's length does not limit them.
pub const EMPTY_LINES: usize = 1_000_000;
/// Values that mending may try in place of repeated ones.
pub const MENDING_REPLACEMENTS: usize = 100_000;

// Inferring structure, and mutating.

/// Sample lines that the search for a format may visit.
pub const INFERENCE_LINES: usize = 3_000_000;
/// Lines that guessing the counts of one input may visit.
pub const GUESSING_LINES: usize = 100_000_000;
/// Changes tried for one mutation. Most suit only some inputs, and some break the format.
pub const MUTATION_ATTEMPTS: usize = 60;
/// The bytes of the inputs that those changes are tried on.
pub const MUTATION_BYTES: usize = 512 << 20;

// Choosing the cases of a run.

/// Sizes stop growing where the reference takes longer than this, beyond twice its start-up.
pub const REFERENCE_TIME_PER_CASE: Duration = Duration::from_millis(200);
/// The total length of the cases at the format's bounds.
pub const BYTES_AT_BOUNDS: usize = 96 << 20;
/// The reference's total time on those cases.
pub const REFERENCE_TIME_AT_BOUNDS: Duration = Duration::from_secs(10);
/// This many cases at the bounds are made however long they are.
pub const FEWEST_AT_BOUNDS: usize = 8;
/// A reference that takes this long even on tiny inputs always gets its full time limit.
pub const SLOW_REFERENCE_STARTUP: Duration = Duration::from_millis(500);
/// Refusals in a row that end a run. A validator that accepts one input in twenty reaches this in
/// about one case in a billion.
pub const VALIDATOR_REFUSALS: usize = 400;
/// Inputs of the planned size that the validator may refuse before smaller ones are drawn.
pub const DRAWS_AT_LEVEL: usize = 6;
/// The total length of those inputs.
pub const BYTES_AT_LEVEL: usize = 8 << 20;
/// A shorter array or list of edges is not worth a run against a slow container or algorithm.
pub const FEWEST_ATTACKED_VALUES: usize = 1_000;

// Shrinking.

/// The total length of the drafts that shrinking may write.
pub const DRAFT_BYTES: usize = 128 << 20;
/// It may also write this many times the length of the failing input.
pub const FULL_SIZE_DRAFTS: usize = 60;
/// The bytes that each draft is charged on top of its length.
pub const DRAFT_OVERHEAD: usize = 1 << 10;
/// Calls of a validator in one shrink. Each starts a process.
pub const SHRINK_VALIDATOR_CALLS: usize = 10_000;
/// Shorter inputs tried at random, for each token and character that is left.
pub const RANDOM_TRIALS_PER_TOKEN: u64 = 200;
/// The most such trials.
pub const RANDOM_TRIALS: u64 = 4_000;
/// Runs kept back to shrink what a trial finds.
pub const RUNS_AFTER_TRIALS: usize = 150;
/// Random cuts that may be made to get a trial input short enough.
pub const CUTS_PER_TRIAL: usize = 16;

// Generating boards for the shark.

/// Random boards from which the one with the most events is chosen.
pub const SHARK_LIVELY_DRAWS: usize = 6;
/// Random boards drawn to learn which events are rare.
pub const SHARK_CENSUS: usize = 3_000;
/// Changed boards examined in the search for rare events.
pub const SHARK_POOL_STEPS: usize = 7_000;
/// Changed boards examined for a missing event that leads to other events.
pub const SHARK_FOOTHOLD_STEPS: usize = 30_000;
/// Changed boards examined for any other missing event.
pub const SHARK_GAP_STEPS: usize = 200;
/// The same, for all such events together.
pub const SHARK_ALL_GAP_STEPS: usize = 2_500;
/// Meals simulated in the search for each extreme game tree.
pub const SHARK_EXTREME_MEALS: u32 = 400_000;

// Shrinking a board.

/// Runs kept back from shrinking the game tree, to simplify the final board's values.
pub const SHARK_VALUE_RUNS: usize = 280;
/// Rounds in a row that may fail to find a smaller game tree.
pub const SHARK_IDLE_ROUNDS: usize = 2;
/// Extra passes over the values of a board that is still far from plain.
pub const SHARK_FURTHER_DESCENTS: usize = 3;
/// Boards with one game tree from which runs are chosen.
pub const SHARK_SHAPE_STOCK: usize = 300;
/// Random boards drawn to find them.
pub const SHARK_SHAPE_DRAWS: usize = 25_000;
/// Runs in a row that may fail to prune the game tree.
pub const SHARK_PRUNING_MISSES: usize = 40;
/// Runs on boards that differ from the plain one in one value, in two, and so on.
pub const SHARK_SPARSE_RUNS: [usize; 4] = [20, 50, 60, 40];
/// Such boards from which those runs are chosen.
pub const SHARK_SPARSE_STOCK: usize = 400;
/// Random boards drawn to find them.
pub const SHARK_SPARSE_DRAWS: usize = 12_000;
/// Runs in a row that may fail to simplify a value.
pub const SHARK_DESCENT_MISSES: usize = 120;
/// The work of building boards around suspect events: boards examined, times their meals.
pub const SHARK_HUNT_WORK: usize = 700_000;
/// Boards that one hill climb examines before it tries a longer game.
pub const SHARK_CLIMB_BOARDS: usize = 70_000;
/// Boards without progress after which a climb restarts.
pub const SHARK_CLIMB_STALL: usize = 2_500;
/// Boards without progress after which a successful climb stops trimming the tree.
pub const SHARK_CLIMB_TRIM: usize = 400;
/// Runs in one hunt.
pub const SHARK_HUNT_RUNS: usize = 50;
/// Climbs to a game of two meals, for each suspect event.
pub const SHARK_TWO_MEAL_CLIMBS: usize = 10;
/// Attempts allowed for such a climb.
pub const SHARK_CLIMB_ATTEMPTS: usize = 3;
/// Runs on variations of the board that such a climb finds.
pub const SHARK_RUNS_PER_CLIMB: usize = 3;
/// Small changes tried to make each variation.
pub const SHARK_DRIFT_STEPS: usize = 400;

// Diagnosing a mistake on the shark.

/// All the runs of one diagnosis.
pub const SHARK_DIAGNOSIS_RUNS: usize = 500;
/// Generated boards from which experiments are chosen.
pub const SHARK_BANK_BOARDS: u64 = 1_000;
/// Earlier runs, failing and passing, against which every model is checked first.
pub const SHARK_SCREENING_RUNS: usize = 12;
/// Boards examined to tell the remaining models apart.
pub const SHARK_SPLITTING_BOARDS: usize = 300;
/// New boards on which a model must be seen to be wrong, and as many on which it is right.
pub const SHARK_CONFIRMATIONS: usize = 100;
/// Changed boards examined to find those.
pub const SHARK_CONFIRMATION_STEPS: usize = 4_000;
/// Runs made before any failing condition is chosen.
pub const SHARK_SAMPLE_RUNS: usize = 80;
/// After this many of them with no pass, the program is taken to fail everywhere.
pub const SHARK_HOPELESS_RUNS: usize = 16;
/// Tests of a condition on new boards.
pub const SHARK_CONDITION_TESTS: usize = 8;
/// New boards on each side of a condition in one test.
pub const SHARK_TEST_RUNS: usize = 25;
/// Changed boards examined to find those.
pub const SHARK_TEST_STEPS: usize = 1_500;
