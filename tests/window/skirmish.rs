//! A skirmish, played by real clicks.
