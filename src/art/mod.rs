//! The palette and the outlines of everything drawn, for the screen and for export alike.
