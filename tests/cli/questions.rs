use std::process::Stdio;

use serde_json::json;

use crate::Folder;

#[test]
fn info_counts_the_terrain() {
    let info = Folder::new().json("info map.hexmap");
    assert_eq!(
        [&info["layout"], &info["columns"], &info["rows"]],
        [&json!("odd-r"), &json!(4), &json!(2)]
    );
    assert_eq!(info["terrain"], json!({ "ground": 7, "hill": 1 }));
    assert_eq!(info["tiles"], 0);
}

#[test]
fn measure_takes_cells_as_people_type_them() {
    let folder = Folder::new();
    for to in ["3,1", "3,~1", "3, 1", "3 , 1", "(3,1)"] {
        let answer = folder.json(&format!("measure map.hexmap --from 0,0 --to {to}"));
        assert_eq!(answer, json!({ "steps": 4, "manhattan": 4, "euclidean": 13.0_f64.sqrt() }));
    }
}

#[test]
fn sight_answers_for_a_line_and_for_a_range() {
    let folder = Folder::new();
    let line = |to| folder.json(&format!("sight map.hexmap --from 0,0 --to {to}"));
    assert_eq!(line("3,0"), json!({ "clear": false, "blocker": [2, 0] }));
    assert_eq!(line("2,0"), json!({ "clear": true, "blocker": null }));
    let field = folder.json("sight map.hexmap --from 1,0 --range 2");
    assert_eq!(field["hidden"], json!([[3, 0]]));
    assert_eq!(field["visible"], json!([[0, 0], [1, 0], [2, 0], [0, 1], [1, 1], [2, 1]]));
}

#[test]
fn path_and_reach_go_round_the_hill_and_no_path_is_an_answer() {
    let folder = Folder::new();
    let path = folder.json("path map.hexmap --from 1,0 --to 3,0");
    assert_eq!(path, json!({ "cost": 3, "cells": [[1, 0], [1, 1], [2, 1], [3, 0]] }));
    assert!(folder.json("path map.hexmap --from 1,0 --to 2,0")["cost"].is_null());
    assert_eq!(
        folder.text("path map.hexmap --from 1,0 --to 2,0"),
        "no path: the end, 2,0, is impassable\n"
    );
    let reach = folder.json("reach map.hexmap --from 1,0 --budget 1");
    assert_eq!(reach["cells"], json!([[0, 0], [1, 0], [1, 1]]));
}

#[test]
fn bad_questions_get_one_message() {
    let folder = Folder::new();
    let off = ["map.hexmap", "off the map", "3,1"];
    folder.refuses("measure map.hexmap --from -1,0 --to 1,1", &off);
    folder.refuses("path map.hexmap --from 0,0 --to 2147483647,-2147483648", &off);
    folder.refuses("sight map.hexmap --from 4,0 --range 1", &off);
    folder.refuses("sight map.hexmap --from 0,0 --to 0,2", &off);
    folder.refuses("reach map.hexmap --from 0,9 --budget 1", &off);
    folder.refuses("reach map.hexmap --from 0,0 --budget -1", &["--budget"]);
    folder.refuses("sight map.hexmap --from 0,0 --range 257", &["256"]);
    folder.refuses("sight map.hexmap --from 0,0", &["--to", "--range"]);
    folder.refuses("measure map.hexmap --from 3 --to 1,1", &["such as 3,5"]);
    folder.refuses("info gone.hexmap", &["gone.hexmap"]);
    folder.refuses("gone.hexmap", &["gone.hexmap"]);
    folder.refuses("map.hexmap --seed 3", &["--seed"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::new();
    folder.text("generate blank --size 300x300 -o wide.hexmap");
    for json in ["", " --json"] {
        let mut command =
            folder.command(&format!("reach wide.hexmap --from 0,0 --budget 999{json}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty());
    }
}
