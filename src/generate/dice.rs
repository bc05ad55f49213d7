//! Random numbers that are the same on every platform.

use std::f32::consts::TAU;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::grid::Vec2;

/// Draws only fixed-width numbers, so that 32-bit and 64-bit builds agree.
pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn seed(&mut self) -> u32 {
        self.0.random()
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f32 {
        self.0.random()
    }

    pub fn between(&mut self, a: f32, b: f32) -> f32 {
        a + (b - a) * self.share()
    }

    /// From one end to the other, both included and in either order.
    pub fn whole(&mut self, a: u32, b: u32) -> u32 {
        self.0.random_range(a.min(b)..=a.max(b))
    }

    /// A place in a list that is not empty.
    pub fn index(&mut self, length: usize) -> usize {
        self.whole(0, length as u32 - 1) as usize
    }

    pub fn direction(&mut self) -> Vec2 {
        heading(self.between(0.0, TAU))
    }
}

/// The unit vector at an angle. The platform's own sine may differ in its last bit.
pub(super) fn heading(angle: f32) -> Vec2 {
    Vec2::new(libm::cosf(angle), libm::sinf(angle))
}
