//! How far each search may go. Every budget is counted in work: cases, tries, runs, steps or CPU
//! time. Only `--for` and Ctrl-C end a search by the wall clock.

/// What a [`super::meter::Meter`] is charged beyond the CPU time of a program itself.
pub mod cost {
    use std::time::Duration;

    /// For starting a run and reading its output.
    pub const RUN: Duration = Duration::from_micros(200);
    /// For a build, whether or not the cache had it, so that a second run decides as the first did.
    pub const BUILD: Duration = Duration::from_secs(1);
}

/// The cases of a run.
pub mod cases {
    use std::time::Duration;

    /// Stored cases run in fresh processes until they have taken this long. Samples always do.
    pub const FRESH_STORED: Duration = Duration::from_secs(2);
    /// The newest saved failures are replayed. Older ones stay on disk.
    pub const REPLAYS: usize = 20;
    /// An order of a hash set that is wrong half of the time passes so many seeds once in 500 runs.
    pub const HASH_SEEDS: u32 = 8;
    pub const HASH_SEED_TIME: Duration = Duration::from_secs(6);
    /// A checker is given nonsense on so many cases, to see whether it refuses anything.
    pub const CHECKER_TRIALS: u64 = 20;
    /// A reference that seems to read a file is run with and without that file on so many inputs.
    pub const FILE_INPUT_CHECKS: u64 = 32;
    /// Generated cases are compared with each other only if there are so many, and at most so many.
    pub const COMPARED: std::ops::RangeInclusive<u64> = 20..=1000;
}

/// The coverage-guided search, and the climb of `--hack`.
pub mod search {
    use std::time::Duration;

    /// In a run of fewer cases, a build with coverage would cost more than the cases did.
    pub const FEWEST_CASES: u64 = 100;
    /// The search starts from so many of the generated cases.
    pub const SEEDS: u64 = 200;
    /// A problem with stored cases alone is searched as if it had generated so many.
    pub const CASES_IF_NONE: u64 = 1000;
    /// What the search may cost for each generated case, as reckoned from its tries and their steps.
    pub const COST_PER_CASE: Duration = Duration::from_micros(1100);
    /// One that is still finding things may cost so many times that.
    pub const LONGEST_EXTENSION: u32 = 2;
    /// The reference is watched on the seeds for this part of it.
    pub const SEEDS_PART: u32 = 8;
    /// Where the reference takes longer, a climb on the solution's own figures asks it only about records.
    pub const COSTLY_ANSWER: Duration = Duration::from_micros(200);
    /// What each program's run costs besides its steps, and a try for each byte of its input.
    pub const RUN_COST: Duration = Duration::from_micros(125);
    pub const BYTE_COST: Duration = Duration::from_nanos(500);
    /// A try is charged its real time where the reference takes this much more than its steps explain.
    pub const HIDDEN_WORK: Duration = Duration::from_millis(10);
    /// The search does not start from a case that took the reference longer.
    pub const SLOWEST_SEED: Duration = Duration::from_millis(15);
    /// What a try costs that the reference did not finish.
    pub const SKIPPED_COST: Duration = Duration::from_millis(25);
    /// A try is stopped here if its steps have not stopped it.
    pub const TRY_TIME: Duration = Duration::from_secs(1);
    /// It ends sooner after so many tries in a row that find nothing new: for each case, and at least.
    pub const IDLE_TRIES_PER_CASE: u64 = 4;
    pub const FEWEST_IDLE_TRIES: u64 = 300;
    /// Inputs that reached new code, kept for the next edit of the solution.
    pub const KEPT_INPUTS: usize = 200;
    /// A search that starts from those has done its climbing, and gets this part of the usual work.
    pub const RESUMED_PART: u32 = 3;
    /// This, or what the cases took if more, stops a search whose steps are slower than reckoned.
    pub const TIME: Duration = Duration::from_secs(8);
    /// A guessed structure gives many invalid drafts, so each mutation may make so many.
    pub const DRAFTS: usize = 4;
    pub const CLIMB_TRIES: u64 = 3000;
    pub const CLIMB_TIME: Duration = Duration::from_secs(20);
}

/// The checked build and its twins.
pub mod checks {
    use std::time::Duration;

    /// For each of four groups: stored cases, small ones, the first extremes, and inputs of the search.
    pub const GROUP_TIME: Duration = Duration::from_secs(3);
    /// For the extremes after those that are always at the bounds, which go shortest first.
    pub const LATER_EXTREMES_TIME: Duration = Duration::from_millis(200);
    pub const SMALL_CASES: usize = 16;
    /// In place of the extremes, where a generator makes the inputs.
    pub const LONGEST_CASES: usize = 16;
    /// Of the inputs that reached new code, the latest.
    pub const SEARCHED_INPUTS: usize = 24;
    /// For each comparison of the ordinary build with its wider twin.
    pub const TWIN_TIME: Duration = Duration::from_secs(4);
    /// Every run of a checked build is slow, and most of its failures need a large input anyway.
    pub const SHRINK_BYTES: usize = 16 << 20;
    /// What a run is charged of those at least: a native program, and one on a virtual machine.
    pub const NATIVE_RUN_BYTES: usize = 32 << 10;
    pub const MANAGED_RUN_BYTES: usize = 768 << 10;
    pub const MOST_FINDINGS: usize = 3;
}

/// Confirming, shrinking and diagnosing a failure.
pub mod failure {
    use std::time::Duration;

    /// A quick failure is repeated so often, and a slow one once.
    pub const REPEATS: usize = 4;
    /// Of a problem's runs for a failure, those that are not the shrinker's: the first two, the
    /// repeats, one with a file for its input, one warm, and two of the minimal input.
    pub const CONFIRMING_RUNS: usize = 2 + REPEATS + 4;
    /// For a described problem, whose inputs can be large.
    pub const SHRINK_RUNS: usize = 2000;
    pub const SHRINK_TIME: Duration = Duration::from_secs(30);
    /// Nobody reads a long input, so shrinking ends after this time unless it has cut a quarter off.
    pub const STALLED_TIME: Duration = Duration::from_secs(6);
    pub const UNREADABLE_BYTES: usize = 512;
    /// What drafting is charged of that time, for each byte that is run.
    pub const DRAFT_BYTE_COST: Duration = Duration::from_nanos(100);
    /// Where nothing says what is valid, so many inputs are generated in search of a smaller one.
    pub const BLIND_DRAWS: u64 = 300;
    /// So many runs may time out, the one that confirms the minimal input included.
    pub const TIMEOUTS: usize = 20;
    /// Of those, the ones that may be lost on a warm host before a fresh process takes over.
    pub const WARM_TIMEOUTS: usize = 3;
    /// A time-out on a long input is mostly owed to its size, so only so many are tried.
    pub const LONG_TIMEOUTS: usize = 2;
    pub const DIAGNOSIS_RUNS: usize = 500;
    /// A diagnosis reasons from so many of the cases that passed before the failure.
    pub const PASSES_CONSIDERED: u64 = 1000;
}

/// The experiments that explain a failure.
pub mod study {
    use std::time::Duration;

    /// The CPU time of their runs, and the length of the inputs that are drafted for them.
    pub const TIME: Duration = Duration::from_secs(8);
    pub const TIME_IF_LONG: Duration = Duration::from_secs(20);
    pub const BYTES: usize = 64 << 20;
    /// Inputs that are run before a condition is chosen. They get this share of the time, as do the
    /// neighbours.
    pub const FIRST_INPUTS: usize = 160;
    pub const SAMPLING_SHARE: f64 = 0.25;
    /// A condition is tested on so many inputs that meet it, and on as many others.
    pub const TEST_INPUTS: usize = 100;
    /// Where inputs are long, on fewer, but on no fewer than this.
    pub const FEWEST_TEST_INPUTS: usize = 12;
    /// If time runs out first, so many will do.
    pub const FEWEST_IF_SPENT: usize = 8;
    /// The bytes on each side of one test.
    pub const TEST_BYTES: usize = 2 << 20;
    /// Drafts that may be made for each input of a test.
    pub const DRAFTS: usize = 24;
    /// Changes that may move one draft towards a condition.
    pub const STEERINGS: usize = 5;
    /// Conditions that are tested, each chosen with what the last test showed.
    pub const CONDITIONS: usize = 8;
    pub const CONDITIONS_ON_ROUNDS: usize = 3;
    pub const NECESSARY_CONDITIONS: usize = 3;
    /// Changes of the minimal input that are tried for its passing neighbour.
    pub const NEIGHBOURS: usize = 64;
    /// Of the failing inputs, and of the passing ones, so many are run with coverage.
    pub const COVERED: usize = 40;
    pub const COVERED_TIME: Duration = Duration::from_secs(1);
    /// The steps that a trace records, and the time that it may take.
    pub const TRACE_STEPS: u32 = 10_000;
    pub const TRACE_TIME: Duration = Duration::from_secs(20);
}

/// The search for a fix.
pub mod fix {
    use std::time::Duration;

    /// After `judge run`, and for `judge fix`.
    pub const SHORT_SEARCH: Duration = Duration::from_secs(20);
    pub const LONG_SEARCH: Duration = Duration::from_secs(120);

    /// Under a shorter `--for`, the run that finds the failure may still take this long.
    pub const LEAST_FOR_A_VERDICT: Duration = Duration::from_secs(30);
    /// The share of the search that running the unedited program may take, and its upper bound.
    pub const EVIDENCE_SHARE: f64 = 0.15;
    pub const EVIDENCE_TIME: Duration = Duration::from_secs(4);
    /// So many cases of the whole run are made while the failure is explained.
    pub const CASES_AHEAD: u64 = 1000;
    /// Edits are screened on at most so many of the run's cases.
    pub const EVIDENCE_CASES: u64 = 320;
    /// Runs that hit a limit are slow, so gathering evidence ends after so many.
    pub const STOPPED_RUNS: usize = 5;
    /// With stored cases alone, one in so many is kept out of the search. An edit that passes the
    /// others and fails on those is a sign of fitting, and the search ends after so many.
    pub const HELD_OUT: u64 = 4;
    pub const OVERFITTED_EDITS: usize = 2;
    /// New inputs next to the failures, on which an edit is attacked before its whole run.
    pub const ATTACKS: u64 = 192;
    /// An unlikely edit meets so many times as many, each time changed from the earlier ones.
    pub const GENERATIONS: u64 = 10;
    /// Other edits that a fix is compared with, on inputs that have no answer.
    pub const RIVALS: usize = 6;
    /// Places at which other values are tried, and the runs that are made for each place.
    pub const ANGEL_SITES: usize = 48;
    pub const ANGEL_FAILURES: usize = 8;
    pub const ANGEL_PASSES: usize = 40;
    /// So many edits are run on so many passing cases, and so many pairs are made of those that pass.
    pub const HARMLESS_HALVES: usize = 1000;
    pub const HARMLESS_PASSES: usize = 16;
    pub const HARMLESS_PAIRS: usize = 6000;
    /// The builds that the search for a second edit gets.
    pub const SECOND_EDIT_BUILDS: usize = 3;
    /// A second edit is searched for on top of so many first ones.
    pub const FIRST_EDITS: usize = 3;
    /// An edit may take so many times the steps of the original, and some milliseconds' worth more. On
    /// the smallest failure it gets only this part of those.
    pub const STEP_FACTOR: u64 = 8;
    pub const SPARE_SHARE: u64 = 20;
    /// With fewer stored cases and no generator, too many edits would pass by accident.
    pub const FEWEST_CASES: usize = 20;
}

/// Generating, reading, mutating and shrinking inputs.
pub mod input {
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

    /// Sizes stop growing where the reference takes longer than this, beyond twice its time on a tiny
    /// input: for most cases, and for the first two of so many extremes. Two more get a quarter,
    /// and two a ninth.
    pub const REFERENCE_TIME_PER_CASE: Duration = Duration::from_millis(12);
    pub const REFERENCE_TIME_PER_EXTREME: Duration = Duration::from_millis(170);
    pub const COSTLY_EXTREMES: usize = 6;
    /// So many extremes are at the format's bounds, however long they are.
    pub const ALWAYS_AT_BOUNDS: usize = 8;
    /// Further ones are, while the reference answers them and they fit in this length.
    pub const BYTES_AT_BOUNDS: usize = 96 << 20;
    /// The others have their sizes halved until they fit in this length together, at most so often.
    pub const BYTES_NEAR_BOUNDS: usize = 8 << 20;
    pub const HALVINGS_NEAR_BOUNDS: u32 = 3;
    /// The reference's total time on those cases.
    pub const REFERENCE_TIME_AT_BOUNDS: Duration = Duration::from_secs(3);
    /// A reference that is foreseen to take longer on one of those is not asked.
    pub const HOPELESS_TIME: Duration = Duration::from_secs(2);

    /// A reference that takes this long even on tiny inputs always gets its full time limit.
    pub const SLOW_REFERENCE_STARTUP: Duration = Duration::from_millis(500);
    /// One that takes less than this is given up on sooner, where an input is too much for it.
    pub const QUICK_REFERENCE_STARTUP: Duration = Duration::from_millis(60);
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
}

/// The built-in problem.
pub mod shark {
    // Generating boards for the shark.

    /// Random boards from which the one with the most events is chosen.
    pub const LIVELY_DRAWS: usize = 6;
    /// Random boards drawn to learn which events are rare.
    pub const CENSUS: usize = 3_000;
    /// Changed boards examined in the search for rare events.
    pub const POOL_STEPS: usize = 7_000;
    /// Changed boards examined for a missing event that leads to other events.
    pub const FOOTHOLD_STEPS: usize = 30_000;
    /// Changed boards examined for any other missing event.
    pub const GAP_STEPS: usize = 200;
    /// The same, for all such events together.
    pub const ALL_GAP_STEPS: usize = 2_500;
    /// Meals simulated in the search for each extreme game tree.
    pub const EXTREME_MEALS: u32 = 400_000;

    // Shrinking a board.

    /// Runs kept back from shrinking the game tree, to simplify the final board's values.
    pub const VALUE_RUNS: usize = 280;
    /// Rounds in a row that may fail to find a smaller game tree.
    pub const IDLE_ROUNDS: usize = 2;
    /// Extra passes over the values of a board that is still far from plain.
    pub const FURTHER_DESCENTS: usize = 3;
    /// Boards with one game tree from which runs are chosen.
    pub const SHAPE_STOCK: usize = 300;
    /// Random boards drawn to find them.
    pub const SHAPE_DRAWS: usize = 25_000;
    /// Runs in a row that may fail to prune the game tree.
    pub const PRUNING_MISSES: usize = 40;
    /// Runs on boards that differ from the plain one in one value, in two, and so on.
    pub const SPARSE_RUNS: [usize; 4] = [20, 50, 60, 40];
    /// Such boards from which those runs are chosen.
    pub const SPARSE_STOCK: usize = 400;
    /// Random boards drawn to find them.
    pub const SPARSE_DRAWS: usize = 12_000;
    /// Runs in a row that may fail to simplify a value.
    pub const DESCENT_MISSES: usize = 120;
    /// The work of building boards around suspect events: boards examined, times their meals.
    pub const HUNT_WORK: usize = 700_000;
    /// Boards that one hill climb examines before it tries a longer game.
    pub const CLIMB_BOARDS: usize = 70_000;
    /// Boards without progress after which a climb restarts.
    pub const CLIMB_STALL: usize = 2_500;
    /// Boards without progress after which a successful climb stops trimming the tree.
    pub const CLIMB_TRIM: usize = 400;
    /// Runs in one hunt.
    pub const HUNT_RUNS: usize = 50;
    /// Climbs to a game of two meals, for each suspect event.
    pub const TWO_MEAL_CLIMBS: usize = 10;
    /// Attempts allowed for such a climb.
    pub const CLIMB_ATTEMPTS: usize = 3;
    /// Runs on variations of the board that such a climb finds.
    pub const RUNS_PER_CLIMB: usize = 3;
    /// Small changes tried to make each variation.
    pub const DRIFT_STEPS: usize = 400;

    // Diagnosing a mistake on the shark.

    /// All the runs of one diagnosis.
    pub const DIAGNOSIS_RUNS: usize = 500;
    /// Generated boards from which experiments are chosen.
    pub const BANK_BOARDS: u64 = 1_000;
    /// Earlier runs, failing and passing, against which every model is checked first.
    pub const SCREENING_RUNS: usize = 12;
    /// Boards examined to tell the remaining models apart.
    pub const SPLITTING_BOARDS: usize = 300;
    /// New boards on which a model must be seen to be wrong, and as many on which it is right.
    pub const CONFIRMATIONS: usize = 100;
    /// Changed boards examined to find those.
    pub const CONFIRMATION_STEPS: usize = 4_000;
    /// Runs made before any failing condition is chosen.
    pub const SAMPLE_RUNS: usize = 80;
    /// After this many of them with no pass, the program is taken to fail everywhere.
    pub const HOPELESS_RUNS: usize = 16;
    /// Tests of a condition on new boards.
    pub const CONDITION_TESTS: usize = 8;
    /// New boards on each side of a condition in one test.
    pub const TEST_RUNS: usize = 25;
    /// Changed boards examined to find those.
    pub const TEST_STEPS: usize = 1_500;
}

/// The work that one source file may cause.
pub mod source {
    use std::time::Duration;

    /// A problem that opens within this time leaves the first build to the verdict. It decides only
    /// which thread builds.
    pub const QUICK_OPENING: Duration = Duration::from_millis(250);

    /// Hundreds of parser steps for one text: a few seconds, or megabytes of ordinary code.
    pub const MOST_PARSING: u32 = 50_000;
    /// Rounds of masking macros and parsing again. Each round uncovers one more level of nesting.
    pub const MOST_MASKINGS: usize = 4;
    /// The depth to which a syntax tree is walked. Deeper trees are generated tables or chains.
    pub const DEEPEST_NODE: u32 = 200;
    /// Coverage counters in one program. Their line must fit in the standard error that a run keeps.
    pub const MOST_COUNTERS: usize = 4000;

    /// Comparisons and assignments whose operands are recorded, likewise.
    pub const MOST_WATCHED: usize = 200;
    /// Local files that one program may include or import.
    pub const MOST_STAGED_FILES: usize = 512;
    /// Words of a wrapper script that are looked up as files.
    pub const MOST_SCRIPT_WORDS: usize = 4096;
    /// Files of each granted folder that count towards a program's digest. It could be a whole disk.
    pub const MOST_FILES_STAMPED: usize = 10_000;

    /// Tries of a compiler that is killed from outside, as when memory is short for a moment.
    pub const COMPILE_ATTEMPTS: u32 = 2;
    /// How many times the compile time limit a language with a slow compiler gets.
    pub const SLOW_COMPILER_FACTOR: u32 = 4;
    /// Builds with the same headers before those are precompiled. A user who builds twice will go on.
    pub const BUILDS_BEFORE_PRECOMPILING: u64 = 1;

    /// Edits that are listed for one source.
    pub const MOST_EDITS: usize = 40_000;
    /// Print statements that are considered for removal.
    pub const MOST_PRINTS: usize = 60;
    /// Among this many of the last print statements, every subset is tried.
    pub const FEW_PRINTS: usize = 6;
}

/// The cases that a package generates, where the user has not said how many.
pub mod package {
    use std::time::Duration;

    /// For the generators, the validators, the reference and one candidate together.
    pub const CASES_TIME: Duration = Duration::from_secs(30);
}

/// The work of reading one statement.
pub mod statement {
    /// A text with more sentences and samples is no statement.
    pub const SENTENCES: usize = 3000;
    /// The bytes of the sentences that are matched against phrases.
    pub const PROSE_BYTES: usize = 20_000;
    /// Readings of the layout that are tried on the samples.
    pub const READINGS: usize = 300;
    /// The samples' tokens that those readings may visit.
    pub const SAMPLE_TOKENS: usize = 3_000_000;
    /// The samples' lines that the search for a draft may visit, once no reading fits.
    pub const DRAFT_LINES: usize = 300_000;
    /// Any further facts are left unenforced.
    pub const FACTS: usize = 150;
    /// A layout with more values is not read.
    pub const VALUES: usize = 100;
    /// The bytes of samples that the trial formats may read.
    pub const TRIAL_BYTES: usize = 10 << 20;
    /// What writing a trial format is charged of those bytes, for each fact and value.
    pub const FACT_COST: usize = 50;
}
