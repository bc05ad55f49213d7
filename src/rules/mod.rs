//! Sight, paths, movement range and battle rules, as plain functions.
