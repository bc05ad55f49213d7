//! From a seed and settings to a map.
