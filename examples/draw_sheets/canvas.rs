//! A small picture, painted pixel by pixel.

use glam::{IVec2, UVec2, Vec2};
use hexfield::map::Colour;

const SHADOW: Colour = Colour::hex(0x20_1c_30).with_alpha(64);

/// Points are measured from the cell's centre, in pixels.
#[derive(Clone)]
pub struct Canvas {
    pub size: UVec2,
    /// Where the cell's centre is.
    pub centre: Vec2,
    pub pixels: Vec<Colour>,
}

impl Canvas {
    pub fn new(size: UVec2, centre: Vec2) -> Self {
        Self { size, centre, pixels: vec![Colour::CLEAR; size.element_product() as usize] }
    }

    fn place(&self, index: usize) -> UVec2 {
        UVec2::new(index as u32 % self.size.x, index as u32 / self.size.x)
    }

    fn point(&self, index: usize) -> Vec2 {
        self.place(index).as_vec2() + 0.5 - self.centre
    }

    /// Gives each pixel the colour that `shade` has for it, if any.
    pub fn paint(&mut self, shade: impl Fn(Vec2) -> Option<u32>) {
        for index in 0..self.pixels.len() {
            if let Some(rgb) = shade(self.point(index)) {
                self.pixels[index] = Colour::hex(rgb);
            }
        }
    }

    /// Paints a thing with a line of `ink` around it.
    pub fn outlined(&mut self, ink: u32, shade: impl Fn(Vec2) -> Option<u32>) {
        let beside = |at: Vec2| SIDES.iter().any(|&step| shade(at + step).is_some());
        self.paint(|at| shade(at).or_else(|| beside(at).then_some(ink)));
    }

    /// Darkens the bare ground within an ellipse.
    pub fn shadow(&mut self, middle: Vec2, radii: Vec2) {
        for index in 0..self.pixels.len() {
            if self.pixels[index].a == 0 && ((self.point(index) - middle) / radii).length() < 1.0 {
                self.pixels[index] = SHADOW;
            }
        }
    }

    /// The same picture without its clear margins.
    pub fn trimmed(&self) -> Self {
        let used = (0..self.pixels.len()).filter(|&index| self.pixels[index].a > 0);
        let (min, max) = used.fold((self.size, UVec2::ZERO), |(min, max), index| {
            (min.min(self.place(index)), max.max(self.place(index) + 1))
        });
        let mut cut = Self::new(max - min, self.centre - min.as_vec2());
        cut.copy(self, -min.as_ivec2());
        cut
    }

    pub fn copy(&mut self, other: &Self, corner: IVec2) {
        for (index, &colour) in other.pixels.iter().enumerate().filter(|(_, colour)| colour.a > 0) {
            let at = (other.place(index).as_ivec2() + corner).as_uvec2();
            self.pixels[(at.y * self.size.x + at.x) as usize] = colour;
        }
    }
}

pub const SIDES: [Vec2; 4] = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];

/// A number from 0 up to 1 that depends only on the arguments.
pub fn chance(seed: u32, salt: u32) -> f32 {
    let bits = (seed + 1).wrapping_mul(0x2545_f491) ^ (salt + 7).wrapping_mul(0x6c07_8965);
    let bits = (bits ^ bits >> 16).wrapping_mul(0x045d_9f3b);
    ((bits ^ bits >> 15).wrapping_mul(0x045d_9f3b) >> 8) as f32 / (1 << 24) as f32
}

/// One of a ramp's colours, from the first at 0 to the last at 1.
pub fn ramp(colours: &[u32], share: f32) -> u32 {
    colours[((share * colours.len() as f32) as usize).min(colours.len() - 1)]
}

/// How brightly a point on a ball of radius 1 is lit from the top left, from 0 to 1.
pub fn ball_light(at: Vec2) -> f32 {
    let normal = at.extend((1.0 - at.length_squared()).max(0.0).sqrt());
    normal.dot(glam::Vec3::new(-0.5, -0.65, 0.57)).midpoint(1.0).powi(2)
}

/// Whether a point is inside a convex polygon whose corners run clockwise.
pub fn inside(at: Vec2, corners: &[[f32; 2]]) -> bool {
    let corners = corners.iter().copied().map(Vec2::from);
    let mut sides = corners.clone().zip(corners.cycle().skip(1));
    sides.all(|(from, to)| (to - from).perp_dot(at - from) >= 0.0)
}
