//! Maps and tilesets as Bevy assets.
