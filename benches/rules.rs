//! Sight and searching beside their peers.

fn main() {}
