//! Frames packed into textures, and sprites as triangles over them.

use glam::{UVec2, Vec2};

use super::{Frame, Sprite, Sprites};
use crate::grid::Bounds;

/// One texture of an atlas.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Page {
    /// The width and height: multiples of [`Atlas::PADDING`], and at most [`Atlas::MAX_SIDE`].
    pub size: UVec2,
    /// sRGB red, green, blue and straight alpha for each pixel, row by row.
    pub rgba: Vec<u8>,
}

/// Where a frame is.
#[derive(Debug, Clone, Copy, Default)]
struct Slot {
    page: usize,
    corner: UVec2,
    /// The frame's size, unless it had to shrink to fit a page.
    size: UVec2,
}

/// Triangles that share a page. Draw batches in order, and each one's triangles in order.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Batch {
    /// The place of its texture among [`Atlas::pages`].
    pub page: usize,
    /// Each vertex in map pixels, y down.
    pub positions: Vec<Vec2>,
    /// Each vertex on the page, from 0 to 1.
    pub uvs: Vec<Vec2>,
    /// Each vertex's opacity.
    pub opacities: Vec<f32>,
    /// Three vertices for each triangle. They may wind either way.
    pub indices: Vec<u32>,
}

/// A map's frames, packed for a GPU.
///
/// Each frame's edge pixels are repeated around it, and clear pixels take the colour of their
/// neighbours, so smooth filtering and two levels of mipmaps show no seams, bleeding or dark rims.
#[derive(Debug, Clone)]
pub struct Atlas {
    frames: Vec<Frame>,
    slots: Vec<Slot>,
    pages: Vec<Page>,
}

impl Atlas {
    /// The most pixels along a page's side: what every WebGL2 device allows.
    pub const MAX_SIDE: u32 = 2048;
    /// The pixels repeated on each side of a frame. Frames start at multiples of it.
    pub const PADDING: u32 = 4;

    /// Packs every frame that is not blank.
    pub fn new(sprites: &Sprites) -> Self {
        let frames = sprites.frames().to_vec();
        let mut order: Vec<_> =
            (0..frames.len()).filter(|&frame| sprites.frames.colours[frame].w > 0.0).collect();
        order.sort_by_key(|&frame| std::cmp::Reverse(frames[frame].size().y));

        // Shelves, tallest first.
        let mut slots = vec![Slot::default(); frames.len()];
        let mut sizes: Vec<UVec2> = Vec::new();
        let mut next = UVec2::ZERO;
        for &frame in &order {
            let size = frames[frame].size().min(UVec2::splat(Self::MAX_SIDE - 2 * Self::PADDING));
            let padded = padded(size);
            if next.x + padded.x > Self::MAX_SIDE {
                next = UVec2::new(0, sizes[sizes.len() - 1].y);
            }
            if sizes.is_empty() || next.y + padded.y > Self::MAX_SIDE {
                sizes.push(UVec2::ZERO);
                next = UVec2::ZERO;
            }
            let page = sizes.len() - 1;
            slots[frame] = Slot { page, corner: next + Self::PADDING, size };
            sizes[page] = sizes[page].max(next + padded);
            next.x += padded.x;
        }

        let blank = |size: UVec2| Page { size, rgba: vec![0; 4 * size.element_product() as usize] };
        let mut pages: Vec<_> = sizes.into_iter().map(blank).collect();
        for frame in order {
            copy(&frames[frame], slots[frame], &mut pages[slots[frame].page]);
        }
        Self { frames, slots, pages }
    }

    /// Whether it has the frames of `sprites`, and so need not be made again.
    pub fn serves(&self, sprites: &Sprites) -> bool {
        self.frames == sprites.frames()
    }

    /// The textures.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// Sprites as triangles, cut to `bounds`.
    ///
    /// Cut this way, the sprites [`within`](Sprites::within) rectangles that tile the map never
    /// overlap another rectangle's, so chunks can be drawn in any order and the picture is exact.
    pub fn batches(&self, sprites: &[Sprite], bounds: Bounds) -> Vec<Batch> {
        let mut batches: Vec<Batch> = Vec::new();
        let (mut shape, mut scratch) = (Vec::new(), Vec::new());
        for sprite in sprites {
            shape.clear();
            shape.extend(sprite.corners().into_iter().zip(sprite.outline));
            cut(&mut shape, &mut scratch, bounds);
            if shape.len() < 3 {
                continue;
            }
            let slot = self.slots[sprite.frame];
            if batches.last().is_none_or(|batch| batch.page != slot.page) {
                batches.push(Batch { page: slot.page, ..Batch::default() });
            }
            let Some(batch) = batches.last_mut() else { continue };
            let first = batch.positions.len() as u32;
            let shrink = slot.size.as_vec2() / self.frames[sprite.frame].size().as_vec2();
            for &(position, texel) in &shape {
                batch.positions.push(position);
                let on_page = slot.corner.as_vec2() + texel * shrink;
                batch.uvs.push(on_page / self.pages[slot.page].size.as_vec2());
                batch.opacities.push(sprite.opacity);
            }
            let fan = (2..shape.len() as u32).flat_map(|tip| [0, tip - 1, tip]);
            batch.indices.extend(fan.map(|vertex| first + vertex));
        }
        batches
    }
}

fn padded(size: UVec2) -> UVec2 {
    size.map(|side| side.next_multiple_of(Atlas::PADDING) + 2 * Atlas::PADDING)
}

/// Cuts a convex shape of positions, each with its texel, to a rectangle.
fn cut(shape: &mut Vec<(Vec2, Vec2)>, scratch: &mut Vec<(Vec2, Vec2)>, bounds: Bounds) {
    let Bounds { min, max } = bounds;
    for (axis, limit, inward) in
        [(0, min.x, 1.0), (1, min.y, 1.0), (0, max.x, -1.0), (1, max.y, -1.0)]
    {
        let depth = |position: Vec2| (position[axis] - limit) * inward;
        if shape.iter().all(|&(position, _)| depth(position) > 0.0) {
            continue;
        }
        scratch.clear();
        for (&from, &to) in shape.iter().zip(shape.iter().cycle().skip(1)) {
            let (near, far) = (depth(from.0), depth(to.0));
            if near > 0.0 {
                scratch.push(from);
            }
            if (near > 0.0) != (far > 0.0) {
                let share = near / (near - far);
                let mut position = from.0 + (to.0 - from.0) * share;
                // Both neighbouring rectangles must get the very same line.
                position[axis] = limit;
                scratch.push((position, from.1.lerp(to.1, share)));
            }
        }
        std::mem::swap(shape, scratch);
    }
}

/// Copies a frame to its slot and the padding around it.
fn copy(frame: &Frame, slot: Slot, page: &mut Page) {
    let (size, pixels) = (frame.size(), page.rgba.as_chunks_mut().0);
    let (start, extent) = (slot.corner - Atlas::PADDING, padded(slot.size));
    let source = |at: u32, axis: usize| {
        at.saturating_sub(Atlas::PADDING).min(slot.size[axis] - 1) * size[axis] / slot.size[axis]
    };
    for y in 0..extent.y {
        let from_y = source(y, 1);
        let rows =
            [from_y, from_y.saturating_sub(1), (from_y + 1).min(size.y - 1)].map(|y| frame.row(y));
        let line = &mut pixels[((start.y + y) * page.size.x + start.x) as usize..];
        for (x, pixel) in (0..extent.x).zip(line) {
            let x = source(x, 0) as usize;
            *pixel = rows[0][x];
            if pixel[3] == 0 {
                let near =
                    rows.iter().flat_map(|row| &row[x.saturating_sub(1)..row.len().min(x + 2)]);
                let [r, g, b, _] = near.max_by_key(|near| near[3]).copied().unwrap_or_default();
                *pixel = [r, g, b, 0];
            }
        }
    }
}
