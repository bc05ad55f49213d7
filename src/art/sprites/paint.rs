//! Drawing sprites into an image, with no GPU.

use glam::{Affine2, Vec2};

use super::{Sprite, Sprites};
use crate::{art::Pixels, grid::Bounds};

/// Where a pixel is sampled. Just off its middle, which on art moved by half a pixel would fall
/// on the line between two of the sprite's.
const SAMPLE: Vec2 = Vec2::new(0.484, 0.484);

impl Sprites {
    /// Draws sprites over an image whose top left is `corner` in map pixels, at `zoom` of its
    /// pixels to one of the map's.
    ///
    /// Each pixel takes the one beneath it in a sprite, unblended, so tiles that fit together leave
    /// no seam at any zoom. For smooth edges, paint larger and shrink.
    pub fn paint(&self, sprites: &[Sprite], corner: Vec2, zoom: f32, image: &mut Pixels) {
        let (width, size) =
            (image.width as usize, Vec2::new(image.width as f32, image.height as f32));
        let pixels = image.rgba.as_chunks_mut().0;
        for sprite in sprites {
            let frame = &self.frames()[sprite.frame];
            let Affine2 { matrix2, translation } = sprite.transform;
            let to_image =
                Affine2::from_mat2_translation(matrix2 * zoom, (translation - corner) * zoom);
            let to_frame = to_image.inverse();
            let covered = Bounds::of(sprite.outline.map(|point| to_image.transform_point2(point)));
            let [min, max] = [covered.min.floor(), covered.max.ceil()]
                .map(|at| at.clamp(Vec2::ZERO, size).as_uvec2());
            let whole = Bounds { min: Vec2::ZERO, max: frame.size().as_vec2() };
            let is_cut = sprite.outline != whole.corners();
            let opacity = (sprite.opacity * 255.0).round() as u32;
            for y in min.y..max.y {
                let start = to_frame.transform_point2(Vec2::new(0.0, y as f32) + SAMPLE);
                let row = &mut pixels[y as usize * width..][min.x as usize..max.x as usize];
                for (x, pixel) in (min.x..).zip(row) {
                    let at = start + to_frame.matrix2.x_axis * x as f32;
                    if (at.cmpge(whole.min) & at.cmplt(whole.max)).all()
                        && (!is_cut || holds(&sprite.outline, at))
                    {
                        lay(frame.row(at.y as u32)[at.x as usize], opacity, pixel);
                    }
                }
            }
        }
    }
}

/// Whether a point is inside a convex outline that runs clockwise.
fn holds(outline: &[Vec2; 4], point: Vec2) -> bool {
    (0..4).all(|side| {
        (outline[(side + 1) % 4] - outline[side]).perp_dot(point - outline[side]) >= 0.0
    })
}

/// Lays one colour with straight alpha on another.
#[inline]
fn lay(above: [u8; 4], opacity: u32, below: &mut [u8; 4]) {
    const SOLID: u32 = 255 * 255;
    match u32::from(above[3]) * opacity {
        0 => {}
        SOLID => *below = above,
        cover => {
            let through = u32::from(below[3]) * (SOLID - cover) / 255;
            let sum = cover + through;
            let mix = |part: usize| {
                (u32::from(above[part]) * cover + u32::from(below[part]) * through + sum / 2) / sum
            };
            *below = [mix(0), mix(1), mix(2), (sum + 127) / 255].map(|part| part as u8);
        }
    }
}
