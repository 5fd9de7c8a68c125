//! Interleaved timing.

use std::hint::black_box;
use std::process;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

const MOST_ROUNDS: usize = 21;
/// A slow row stops after this many rounds, or as soon after as its time is up.
const FEWEST_ROUNDS: usize = 3;
const TIME_FOR_A_ROW: Duration = Duration::from_secs(1);
const SAMPLE: Duration = Duration::from_millis(8);

/// What a row found.
pub struct Outcome {
    /// Our cost for one item.
    pub cost: f64,
    pub unit: &'static str,
    /// The peer's cost over ours.
    pub ratio: f64,
}

/// One run of a workload. It returns a checksum of what it did.
pub type Job<'a> = &'a mut dyn FnMut() -> u64;

/// The index of the one job to run, and how many times.
static ONLY: OnceLock<(usize, u64)> = OnceLock::new();

/// Has the row run only its job at `index`, in place of timing them all, and then end the process.
pub fn run_only(index: usize, runs: u64) {
    ONLY.set((index, runs)).expect("one choice in a process");
}

/// A profiler finds the chosen job under this name.
#[inline(never)]
fn run_alone(job: Job<'_>, runs: u64) {
    for _ in 0..runs {
        black_box(job());
    }
}

/// Times two jobs that each handle `items` items, and that must agree on their first checksum.
pub fn compare(
    items: usize,
    mut ours: impl FnMut() -> u64,
    mut peer: impl FnMut() -> u64,
) -> Outcome {
    assert_eq!(ours(), peer(), "the two sides did different work");
    interleave([&mut ours, &mut peer], |[ours, peer]| (ours / items as f64, peer / items as f64))
}

/// Compares the cost for one item at `items` with that at a tenth as many. Linear work gives 1.
pub fn scaling<F: FnMut() -> u64>(items: usize, job: impl Fn(usize) -> F) -> Outcome {
    let tenth = items / 10;
    interleave([&mut job(items), &mut job(tenth)], |[large, small]| {
        (large / items as f64, small / tenth as f64)
    })
}

/// Runs the jobs in turn for many rounds. `costs` turns one round's nanoseconds for a run of each job
/// into our cost and the peer's, and the medians are reported.
pub fn interleave<const N: usize>(
    mut jobs: [Job<'_>; N],
    costs: impl Fn([f64; N]) -> (f64, f64),
) -> Outcome {
    if let Some(&(index, runs)) = ONLY.get() {
        run_alone(jobs[index], runs);
        process::exit(0);
    }
    let repeats = jobs.each_mut().map(|job| {
        let (start, mut repeats) = (Instant::now(), 0);
        while start.elapsed() < SAMPLE {
            black_box(job());
            repeats += 1;
        }
        repeats
    });
    let began = Instant::now();
    let has_time = |&round: &usize| round < FEWEST_ROUNDS || began.elapsed() < TIME_FOR_A_ROW;
    let rounds = (0..MOST_ROUNDS).take_while(has_time).map(|round| {
        let mut times = [0.0; N];
        for at in (0..N).map(|turn| (turn + round) % N) {
            // The other jobs have pushed this one's data out of the cache.
            black_box(jobs[at]());
            let start = Instant::now();
            (0..repeats[at]).for_each(|_| _ = black_box(jobs[at]()));
            times[at] = start.elapsed().as_nanos() as f64 / f64::from(repeats[at]);
        }
        let (ours, peer) = costs(times);
        (ours, peer / ours)
    });
    let (ours, ratios): (Vec<f64>, Vec<f64>) = rounds.unzip();
    Outcome { cost: median(ours), unit: "ns", ratio: median(ratios) }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
