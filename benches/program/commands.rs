//! Each subcommand, as a whole process.

use std::{process::Command, time::Instant};

use hexfield::{formats::hexmap, grid::HexCoord};

use crate::{Row, harness::PROGRAM};

pub fn rows(size: &str, seed: u64) -> Vec<Row> {
    let folder = tempfile::TempDir::new().unwrap();
    let row = |work: &str, arguments: &str| {
        let run = |_| {
            let (mut command, started) = (Command::new(PROGRAM), Instant::now());
            let output = command.args(arguments.split(' ')).current_dir(&folder).output().unwrap();
            assert!(output.status.success(), "{arguments}: {output:?}");
            started.elapsed()
        };
        let best = (0..3).map(run).min().unwrap();
        Row { work: format!("`{work}`"), figures: format!("{:.0}", best.as_secs_f64() * 1000.0) }
    };
    let mut rows = Vec::from(["space", "island", "dustbowl"].map(|kind| {
        let work = format!("generate {kind}");
        row(&work, &format!("{work} --seed {seed} --size {size} -o map.hexmap"))
    }));

    let map = hexmap::read(std::fs::read(folder.path().join("map.hexmap")).unwrap()).unwrap();
    let open: Vec<HexCoord> = map.size().cells().filter(|&at| map.cost(at).is_some()).collect();
    let (from, to) = (open[open.len() / 7], open[open.len() - open.len() / 5]);
    let timed = [
        ("info", "info map.hexmap".into()),
        ("sight --range 20", format!("sight map.hexmap --from {from} --range 20")),
        ("path", format!("path map.hexmap --from {from} --to {to}")),
        ("reach --budget 30", format!("reach map.hexmap --from {from} --budget 30")),
        ("export -o map.png --pixels 2", "export map.hexmap -o map.png --pixels 2".into()),
        ("export -o map.tmx", "export map.hexmap -o map.tmx".into()),
        ("info map.tmx", "info map.tmx".into()),
    ];
    rows.extend(timed.map(|(work, arguments): (_, String)| row(work, &arguments)));
    rows
}
