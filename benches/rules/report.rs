//! Timing, and the tables.

use std::{
    collections::BTreeMap,
    hint::black_box,
    time::{Duration, Instant},
};

const ROUNDS: usize = 9;
/// A contender that has used this much time sits out the remaining rounds.
const ALLOWANCE: Duration = Duration::from_millis(600);

/// How long some work takes.
pub fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

/// How long it takes to answer every query.
pub fn time_each<Q: Copy, T>(queries: &[Q], mut answer: impl FnMut(Q) -> T) -> Duration {
    time(|| {
        for &query in queries {
            black_box(answer(query));
        }
    })
}

/// Each contender's best time. They take turns, so that a busy machine slows them alike.
pub fn race<const N: usize>(mut contenders: [&mut dyn FnMut() -> Duration; N]) -> [Duration; N] {
    let (mut best, mut spent) = ([Duration::MAX; N], [Duration::ZERO; N]);
    for _ in 0..ROUNDS {
        for (place, contender) in contenders.iter_mut().enumerate() {
            if spent[place] < ALLOWANCE {
                let took = contender();
                best[place] = best[place].min(took);
                spent[place] += took;
            }
        }
    }
    best
}

/// One row: a kind of work, and the case of it.
pub struct Row {
    work: &'static str,
    name: String,
}

pub struct Report {
    filter: Vec<String>,
    speed_ups: BTreeMap<&'static str, Vec<f64>>,
    budgets: Vec<String>,
}

impl Report {
    pub fn new(filter: impl Iterator<Item = String>) -> Self {
        Self { filter: filter.collect(), speed_ups: BTreeMap::new(), budgets: Vec::new() }
    }

    /// The row, unless the filter leaves it out.
    pub fn row(&self, work: &'static str, case: &str) -> Option<Row> {
        let name = format!("{work}, {case}");
        self.filter.iter().all(|word| name.contains(word)).then_some(Row { work, name })
    }

    pub fn compare(
        &mut self,
        row: Row,
        queries: usize,
        ours: Duration,
        peer: &str,
        theirs: Duration,
    ) {
        let speed_up = theirs.div_duration_f64(ours);
        let [ours, theirs] = [ours, theirs].map(|total| total / queries as u32);
        println!("| {} | {ours:.1?} | `{peer}` | {theirs:.1?} | {speed_up:.1}× |", row.name);
        self.speed_ups.entry(row.work).or_default().push(speed_up);
    }

    pub fn budget(&mut self, row: Row, took: Duration, budget: Duration) {
        self.budgets.push(format!("| {} | {took:.1?} | {budget:?} |", row.name));
    }

    pub fn finish(&self) {
        println!("\n| Work | Geometric mean | Least |\n|---|--:|--:|");
        for (work, all) in &self.speed_ups {
            let mean = (all.iter().map(|ratio| ratio.ln()).sum::<f64>() / all.len() as f64).exp();
            let least = all.iter().copied().fold(f64::INFINITY, f64::min);
            println!("| {work} | {mean:.1}× | {least:.1}× |");
        }
        println!("\n| Work | Hexfield | Budget |\n|---|--:|--:|\n{}", self.budgets.join("\n"));
    }
}
