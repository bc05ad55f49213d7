//! Sprite art: the textured quads and atlas pages that draw a map's tile layers.
