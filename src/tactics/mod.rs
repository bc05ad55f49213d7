//! A base for tactical games: units, fog of war, turns and checked commands.
