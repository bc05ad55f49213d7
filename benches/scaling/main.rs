//! Every feature's time as the map grows: `cargo bench --bench scaling`.
//!
//! The second size has ten times the cells of the first, and the third is the limit.

mod editing;
#[expect(dead_code, reason = "the tests use more of it")]
#[path = "../../tests/editor/harness.rs"]
mod harness;
mod library;

use std::time::Instant;

use hexfield::prelude::*;

const SIDES: [u32; 3] = [316, 1000, 2048];

/// One piece of work and its milliseconds.
struct Row {
    work: String,
    milliseconds: f64,
}

fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    std::hint::black_box(work());
    started.elapsed().as_secs_f64() * 1000.0
}

fn best_of(runs: usize, mut run: impl FnMut() -> f64) -> f64 {
    (0..runs).map(|_| run()).fold(f64::INFINITY, f64::min)
}

fn main() {
    let seed = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    println!("Milliseconds, seed {seed}\n");
    println!("| Work | 316x316 | 1000x1000 | Growth | 2048x2048 |\n|---|---|---|---|---|");
    for measure in [library::rows, editing::rows] {
        let [small, large, limit] = SIDES.map(|side| {
            measure(&Recipe { seed, size: GridSize::new(side, side).unwrap(), ..Recipe::default() })
        });
        for ((small, large), limit) in small.iter().zip(&large).zip(&limit) {
            let [a, b, c] = [small, large, limit].map(|row| row.milliseconds);
            println!("| {} | {a:.1} | {b:.1} | {:.1}x | {c:.1} |", small.work, b / a);
        }
    }
}
