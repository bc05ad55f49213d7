//! Laying a layer's sprites on the map, in painter's order.

use glam::{Affine2, Vec2};

use super::{Drawn, Source, Sprites, autotile::Choice};
use crate::{
    grid::{Bounds, HexCoord, Projection, Region},
    map::{DrawOrder, Map, Placed, Pose, TileId},
};

/// One textured quad.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sprite {
    /// Lower is drawn first. It depends only on the sprite's layer and place, so lists from
    /// different regions merge by a stable sort.
    pub order: u64,
    /// Its layer's place among the map's.
    pub layer: usize,
    /// The cell that it is on, or on whose north-west corner it is.
    pub cell: HexCoord,
    /// Its place among [`Sprites::frames`].
    pub frame: usize,
    /// From the frame's pixels to map pixels.
    pub transform: Affine2,
    /// The part of the frame that is drawn, in its pixels: all of it, except that a sprite
    /// between cells is cut at the map's edge.
    pub outline: [Vec2; 4],
    /// From 0 (clear) to 1.
    pub opacity: f32,
}

impl Sprite {
    /// Whether it is centred where four cells meet.
    pub const fn is_between_cells(&self) -> bool {
        self.order >> 32 & 1 == 1
    }

    /// The outline in map pixels.
    pub fn corners(&self) -> [Vec2; 4] {
        self.outline.map(|point| self.transform.transform_point2(point))
    }
}

/// Orders a point of the lattice, which is a multiple of half a cell, by where it is on screen.
fn screen_order(lattice: Vec2, projection: Projection, order: DrawOrder) -> u64 {
    let screen = match projection {
        Projection::TopDown => lattice,
        Projection::Isometric => Vec2::new(lattice.x - lattice.y, lattice.x + lattice.y),
    };
    let towards = match order {
        DrawOrder::RightDown => Vec2::new(2.0, 2.0),
        DrawOrder::RightUp => Vec2::new(2.0, -2.0),
        DrawOrder::LeftDown => Vec2::new(-2.0, 2.0),
        DrawOrder::LeftUp => Vec2::new(-2.0, -2.0),
    };
    let place = (screen * towards + 32_768.0).as_u64vec2();
    place.y << 16 | place.x
}

impl Sprites {
    /// A tile's sprite, unturned, on a cell whose centre is at 0,0.
    pub(crate) fn of_tile(&self, tile: TileId) -> Option<Sprite> {
        let stamp = self.stamp(Placed::new(tile, Pose::default()))?;
        Some(Sprite {
            order: 0,
            layer: 0,
            cell: HexCoord::ORIGIN,
            frame: stamp.frame,
            transform: stamp.transform(Pose::default()),
            outline: Bounds { min: Vec2::ZERO, max: stamp.size }.corners(),
            opacity: 1.0,
        })
    }

    /// Calls `found` with every sprite of a layer, visible or not, unsorted.
    pub(crate) fn on_layer(&self, map: &Map, layer: usize, found: &mut dyn FnMut(Sprite)) {
        self.place(map, &self.layers[layer], map.size().region(), found);
    }

    /// Calls `found` with each sprite that a layer has on the cells of `region`, unsorted.
    pub(super) fn place(
        &self,
        map: &Map,
        drawn: &Drawn,
        region: Region,
        found: &mut dyn FnMut(Sprite),
    ) {
        let Some(layer) = map.art().layers.get(drawn.layer) else { return };
        let (size, geometry) = (map.size(), map.geometry());
        let (region, to_pixels) =
            (region.intersection(size.region()), geometry.lattice_to_pixels());
        let sprite = |Choice { stamp, mask }, pose, cell, between_cells: bool| {
            let lattice = map.layout().lattice_centre(cell) - if between_cells { 0.5 } else { 0.0 };
            let frame = stamp.frame + mask;
            let pass = 2 * drawn.layer as u64 + u64::from(between_cells);
            (self.frames.colours[frame].w > 0.0).then(|| Sprite {
                order: pass << 32 | screen_order(lattice, geometry.projection(), layer.order),
                layer: drawn.layer,
                cell,
                frame,
                transform: Affine2::from_translation(to_pixels * lattice + layer.offset)
                    * stamp.transform(pose),
                outline: Bounds { min: Vec2::ZERO, max: stamp.size }.corners(),
                opacity: layer.opacity,
            })
        };
        let on_cell = |cell: HexCoord| {
            let (choice, pose) = match &drawn.source {
                Source::Terrain { rules, .. } => (rules.on_cell(map, cell)?, Pose::default()),
                Source::Tiles => {
                    let placed = *layer.placed()?.get(size.index(cell)?)?;
                    (Choice { stamp: self.stamp(placed)?, mask: 0 }, placed.pose())
                }
            };
            sprite(choice, pose, cell, false)
        };
        region.cells().filter_map(on_cell).for_each(&mut *found);

        let Source::Terrain { rules, .. } = &drawn.source else { return };
        if !rules.has_corners() || region.is_empty() {
            return;
        }
        // A cell owns its north-west corner; those on the map's far sides own the rest.
        let last = size.region().last;
        let (right, down) = (region.last.col == last.col, region.last.row == last.row);
        let whole = Bounds { min: Vec2::splat(-0.5), max: map.layout().lattice_centre(last) + 0.5 };
        for cell in
            (Region { last: region.last.offset(right.into(), down.into()), ..region }).cells()
        {
            let corner = map.layout().lattice_centre(cell) - 0.5;
            let kept =
                Bounds { min: whole.min.max(corner - 0.5), max: whole.max.min(corner + 0.5) };
            for choice in rules.on_corner(map, cell) {
                let Some(mut sprite) = sprite(choice, Pose::default(), cell, true) else {
                    continue;
                };
                if kept.size() != Vec2::ONE {
                    let to_frame = sprite.transform.inverse();
                    let most = sprite.outline[2];
                    sprite.outline = kept.corners().map(|point| {
                        to_frame
                            .transform_point2(to_pixels * point + layer.offset)
                            .clamp(Vec2::ZERO, most)
                    });
                }
                found(sprite);
            }
        }
    }
}
