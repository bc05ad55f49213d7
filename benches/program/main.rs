//! The built program, on small and large maps: `cargo bench --bench program`.
//!
//! The window's part needs what the window tests need.

mod commands;
#[path = "../../tests/window/desktop.rs"]
mod desktop;
#[expect(dead_code, reason = "the tests use more of it")]
#[path = "../../tests/window/harness.rs"]
mod harness;
mod window;

const SIZES: [&str; 4] = ["40x30", "316x316", "1000x1000", "2048x2048"];

/// One piece of work and what it took.
struct Row {
    work: String,
    figures: String,
}

fn table(heading: &str, measure: impl Fn(&str) -> Vec<Row>) {
    let columns = SIZES.map(measure);
    println!("\n| {heading} | {} |\n|---|{}", SIZES.join(" | "), "--:|".repeat(SIZES.len()));
    for (place, row) in columns[0].iter().enumerate() {
        let figures = columns.each_ref().map(|column| column[place].figures.as_str());
        println!("| {} | {} |", row.work, figures.join(" | "));
    }
}

fn main() {
    let seed = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    println!("Seed {seed}");
    table("The command line: ms, best of three", |size| commands::rows(size, seed));
    table("The window: ms until at rest (longest frame)", |size| window::rows(size, seed));
}
