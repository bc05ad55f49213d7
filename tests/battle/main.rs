//! Fog, battles, the computer player and the skirmish.

mod commands;
mod computer;
mod fog;
mod play;
mod secrecy;
mod skirmish;
