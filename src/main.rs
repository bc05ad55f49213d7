//! The Hexfield program.

fn main() {}
