//! Frames beside `bevy_ecs_tilemap`: `cargo bench --features frame-peers --bench frames`.
//!
//! Each contender runs in a process of its own, so that its peak memory is its own. Arguments:
//! a side length (default 1000), a generator's name, `sprites` for the pointy-hex sheet in
//! place of vector art, and `msaa` for four samples a pixel.

mod contenders;
#[path = "../../tests/window/offscreen.rs"]
mod offscreen;
mod tilemap;
mod timing;

use std::process::Command;

use hexfield::generate::Generator;
use serde::{Deserialize, Serialize};

use contenders::Contender;
use timing::Figures;

/// What one process measures.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Job {
    contender: Contender,
    generator: String,
    side: u32,
    seed: u64,
    msaa: bool,
    sprites: bool,
    one_thread: bool,
}

const JOB: &str = "HEXFIELD_FRAMES_JOB";
/// Whether each round runs systems on one thread. Each figure is a contender's best of all rounds.
const ROUNDS: [bool; 3] = [false, true, true];

fn main() {
    if let Ok(job) = std::env::var(JOB) {
        let figures = timing::measure(&serde_json::from_str(&job).unwrap());
        println!("{}", serde_json::to_string(&figures).unwrap());
        return;
    }
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let generator = arguments.iter().find_map(|word| word.parse::<Generator>().ok());
    let job = Job {
        contender: Contender::Empty,
        generator: generator.unwrap_or_default().to_string(),
        side: arguments.iter().find_map(|word| word.parse().ok()).unwrap_or(1000),
        seed: std::time::UNIX_EPOCH.elapsed().unwrap().as_secs(),
        sprites: arguments.iter().any(|word| word == "sprites"),
        msaa: arguments.iter().any(|word| word == "msaa"),
        one_thread: false,
    };
    let contenders = [
        Contender::Empty,
        Contender::Hexfield,
        Contender::Small,
        Contender::Tilemap { chunk: 64 },
        Contender::Tilemap { chunk: 256 },
    ];
    let [empty, ours, small, peer, peer_large_chunks] =
        best_of_rounds(contenders.map(|contender| Job { contender, ..job.clone() }));
    print(&job, empty, ours, small, peer.best_of(peer_large_chunks));
    if job.sprites {
        beside_vector_art(&job, ours);
    }
}

fn beside_vector_art(job: &Job, sprites: Figures) {
    let job = Job { contender: Contender::Hexfield, sprites: false, ..job.clone() };
    let [vector] = best_of_rounds([job]);
    println!(
        "Beside vector art, a frame takes {:.1}x at 0.1x, {:.1}x at 0.6x and {:.1}x at 1x.",
        sprites.far / vector.far,
        sprites.filling / vector.filling,
        sprites.near / vector.near
    );
}

/// The jobs take turns, so that a slow spell of the machine falls on all of them.
fn best_of_rounds<const N: usize>(jobs: [Job; N]) -> [Figures; N] {
    let round = |one_thread| jobs.each_ref().map(|job| run(&Job { one_thread, ..job.clone() }));
    let best = |a: [Figures; N], b: [Figures; N]| std::array::from_fn(|at| a[at].best_of(b[at]));
    ROUNDS.into_iter().map(round).reduce(best).unwrap()
}

fn run(job: &Job) -> Figures {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let output = command.env(JOB, serde_json::to_string(job).unwrap()).output().unwrap();
    assert!(output.status.success(), "{job:?}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn print(job: &Job, empty: Figures, ours: Figures, small: Figures, peer: Figures) {
    let Job { generator, side, seed, msaa, .. } = job;
    println!(
        "{generator} {side}x{side}, seed {seed}, multisampling {}\n",
        if *msaa { "on" } else { "off" }
    );
    println!("| Work | Empty app | Hexfield | `bevy_ecs_tilemap` | Ratio |\n|---|---|---|---|---|");
    let rows: [(&str, &str, bool, fn(Figures) -> f64); 8] = [
        ("frame, whole map", "ms", false, |figures| figures.whole),
        ("frame at 0.1x", "ms", false, |figures| figures.far),
        ("frame at 1x", "ms", false, |figures| figures.near),
        ("frame after an edit, at 1x", "ms", false, |figures| figures.edited_frame),
        ("main schedule, idle", "ms", false, |figures| figures.idle),
        ("main schedule, after an edit", "ms", false, |figures| figures.edited),
        ("first full frame (ratio beyond the empty app's)", "ms", true, |figures| figures.first),
        ("peak memory (ratio beyond the empty app's)", "MB", true, |figures| figures.memory),
    ];
    for (work, unit, beyond_empty, figure) in rows {
        let [empty, ours, peer] = [empty, ours, peer].map(figure);
        let floor = if beyond_empty { empty } else { 0.0 };
        let ratio = (peer - floor) / (ours - floor);
        println!(
            "| {work} | {empty:.3} {unit} | {ours:.3} {unit} | {peer:.3} {unit} | {ratio:.1}x |"
        );
    }
    println!(
        "\nA 40x30 map that fills the window takes {:.1} ms a frame; this one at that zoom, {:.1} ms.",
        small.filling, ours.filling
    );
}
