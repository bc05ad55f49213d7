//! What the command line accepts.

use std::{ffi::OsString, path::PathBuf};

use clap::{Args, Parser, Subcommand};

use super::{export::Export, new_map::NewMap, style::Style};
use crate::{generate::Generator, grid::HexCoord};

/// A hex-map editor, and commands that answer questions about maps with no window.
#[derive(Parser)]
#[command(name = "hexfield", version, args_conflicts_with_subcommands = true)]
pub(super) struct Arguments {
    /// A map to open in the editor: .hexmap, or Tiled's .tmx, .tmj or .json
    #[arg(conflicts_with_all = ["generate", "seed", "size", "settings"])]
    pub map: Option<PathBuf>,
    /// Start the editor on a new map: dustbowl, space, island or blank
    #[arg(long, value_name = "KIND")]
    pub generate: Option<Generator>,
    #[command(flatten)]
    pub new_map: NewMap,
    #[command(flatten)]
    pub style: Style,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Generate a map and save it
    Generate {
        /// dustbowl, space, island or blank
        kind: Generator,
        /// The file to write: .hexmap, or any other kind that `export` writes
        #[arg(short, long, value_name = "MAP")]
        output: PathBuf,
        #[command(flatten)]
        new_map: NewMap,
        #[command(flatten)]
        style: Style,
    },
    /// Show a map's layout, size and terrain
    Info(Subject),
    /// Measure the distance between two cells
    Measure(Between),
    /// List what a cell sees within a range, or check one line of sight
    #[command(group = clap::ArgGroup::new("target").required(true))]
    Sight {
        #[command(flatten)]
        start: Start,
        /// The cell to look at
        #[arg(long, value_name = "COL,ROW", allow_hyphen_values = true, group = "target")]
        to: Option<HexCoord>,
        /// How many steps to look in every direction, up to 256
        #[arg(long, value_name = "STEPS", allow_negative_numbers = true, group = "target")]
        range: Option<u32>,
    },
    /// Find a cheapest path between two cells
    Path(Between),
    /// List the cells that can be reached within a budget
    Reach {
        #[command(flatten)]
        start: Start,
        /// The most that a path may cost
        #[arg(long, value_name = "COST", allow_negative_numbers = true)]
        budget: u32,
    },
    /// Write a map as a picture, a Tiled map or a .hexmap
    Export(Export),
}

/// The map that a question is about, and how to answer.
#[derive(Args)]
pub(super) struct Subject {
    /// The map: .hexmap, or Tiled's .tmx, .tmj or .json
    pub map: PathBuf,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct Start {
    #[command(flatten)]
    pub subject: Subject,
    /// The cell to start from, counted from 0,0 at the top left
    #[arg(long, value_name = "COL,ROW", allow_hyphen_values = true)]
    pub from: HexCoord,
}

#[derive(Args)]
pub(super) struct Between {
    #[command(flatten)]
    pub start: Start,
    /// The cell to end at
    #[arg(long, value_name = "COL,ROW", allow_hyphen_values = true)]
    pub to: HexCoord,
}

/// Puts back together a cell such as `3, 5` or a size such as `40 x 30` that the shell has split.
pub(super) fn rejoined(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    const JOINTS: [char; 4] = [',', 'x', 'X', '×'];
    let numeric = |word: &&str| word.chars().all(|c| c.is_ascii_digit() || JOINTS.contains(&c));
    let mut joined: Vec<OsString> = Vec::new();
    for word in words {
        if let [.., flag, last] = joined.as_mut_slice()
            && ["--from", "--to", "--size", "--cell-size"].iter().any(|name| flag == name)
            && let (Some(left), Some(right)) = (last.to_str(), word.to_str().filter(numeric))
            && (left.ends_with(JOINTS) || right.starts_with(JOINTS))
        {
            last.push(word);
        } else {
            joined.push(word);
        }
    }
    joined
}
