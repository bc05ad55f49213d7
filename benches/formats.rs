//! Reading and writing files beside their peers.

fn main() {}
