//! Tiled's four orientations, and how their cells and pixels become ours.

use glam::{IVec2, Vec2};

use super::node::Node;
use crate::{
    formats::FileError,
    grid::{Geometry, HexCoord, Layout, Projection},
    map::{Placed, Pose, TileId},
};

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
/// On hexes, a turn of 60°.
const TRANSPOSED: u32 = 1 << 29;
const TURN_120: u32 = 1 << 28;
/// The bits of a tile's number that are not flags.
pub(super) const GID: u32 = TURN_120 - 1;

/// A Tiled map's cells.
#[derive(Debug, Clone, Copy)]
pub(super) struct Grid {
    /// Our cells, before they move to start at 0,0.
    pub geometry: Geometry,
    /// The box around a cell, whose bottom left corner a tile stands on.
    pub tile_box: Vec2,
    /// Which rows or columns are shifted, when diamonds are numbered as hexes are.
    stagger: Option<Layout>,
}

impl Grid {
    pub fn read(map: &Node) -> Result<Self, FileError> {
        let side = |key| map.required::<u16>(key).map(i32::from);
        let tile = IVec2::new(side("tilewidth")?, side("tileheight")?);
        let is_second = |key, [usual, other]: [&str; 2]| match map.get(key) {
            Some(value) if !map.is(key, usual) && !map.is(key, other) => {
                Err(FileError::new(format_args!("{key} is {usual} or {other}, not \"{value}\"")))
            }
            _ => Ok(map.is(key, other)),
        };
        let axis = is_second("staggeraxis", ["y", "x"])?;
        let shifted = match (axis, is_second("staggerindex", ["odd", "even"])?) {
            (false, false) => Layout::OddR,
            (false, true) => Layout::EvenR,
            (true, false) => Layout::OddQ,
            (true, true) => Layout::EvenQ,
        };
        let grid = |layout, view, pitch: IVec2, side, tile_box: IVec2, stagger| {
            let geometry =
                Geometry::new(layout, view, pitch.as_vec2(), side).map_err(FileError::new)?;
            Ok(Self { geometry, tile_box: tile_box.as_vec2(), stagger })
        };
        let (top_down, isometric, even) =
            (Projection::TopDown, Projection::Isometric, tile / 2 * 2);
        match map.required::<String>("orientation")?.to_lowercase().as_str() {
            "orthogonal" => grid(Layout::Square, top_down, tile, None, tile, None),
            "isometric" => grid(Layout::Square, isometric, tile, None, tile, None),
            "staggered" => grid(Layout::Square, isometric, even, None, even, Some(shifted)),
            "hexagonal" => {
                let side = i32::from(map.number_or::<u16>("hexsidelength", 0)?);
                let across = usize::from(!shifted.is_flat_top());
                let slope = (tile[across] - side) / 2;
                let (mut pitch, mut tile_box) = (even, even);
                pitch[across] = slope + side;
                tile_box[across] = 2 * slope + side;
                grid(shifted, top_down, pitch, Some(side.min(pitch[across]) as f32), tile_box, None)
            }
            other => Err(FileError::new(format_args!(
                "the orientation \"{other}\" is not orthogonal, isometric, staggered or hexagonal"
            ))),
        }
    }

    /// Adds to a map the attributes of the nearest cells that Tiled has. Hexes are top-down.
    pub fn describe<'a>(geometry: &Geometry, map: Node<'a>) -> Node<'a> {
        let (layout, pitch) = (geometry.layout(), geometry.pitch());
        let even = |length: f32| ((length / 2.0).round() * 2.0).max(2.0);
        let whole = |length: f32| if length.fract() == 0.0 { length } else { even(length) };
        let mut tile = pitch.round();
        let map = if layout.is_hex() {
            let across = usize::from(!layout.is_flat_top());
            let side = whole(geometry.side()).min(tile[across]);
            tile[1 - across] = even(pitch[1 - across]);
            tile[across] = 2.0 * tile[across] - side;
            map.with("orientation", "hexagonal")
                .with("hexsidelength", side)
                .with("staggeraxis", ["x", "y"][across])
                .with(
                    "staggerindex",
                    if layout.is_shifted(HexCoord::ORIGIN) { "even" } else { "odd" },
                )
        } else if geometry.projection() == Projection::Isometric {
            tile = pitch.map(whole);
            map.with("orientation", "isometric")
        } else {
            map.with("orientation", "orthogonal")
        };
        map.with("tilewidth", tile.x).with("tileheight", tile.y)
    }

    /// Whether cells keep Tiled's columns and rows.
    pub const fn keeps_numbering(&self) -> bool {
        self.stagger.is_none()
    }

    /// Our cell for one of Tiled's.
    #[inline]
    pub fn cell(&self, tiled: HexCoord) -> HexCoord {
        let Some(layout) = self.stagger else { return tiled };
        // Half tiles across and down the screen.
        let shift = i32::from(layout.is_shifted(tiled));
        let (x, y) = if layout.is_flat_top() {
            (tiled.col, 2 * tiled.row + shift)
        } else {
            (2 * tiled.col + shift, tiled.row)
        };
        let x = x - i32::from(layout.is_shifted(HexCoord::ORIGIN));
        HexCoord::new((y + x) >> 1, (y - x) >> 1)
    }

    /// Whether objects are measured along the cells' axes, in tile heights, not across the screen.
    pub fn objects_follow_cells(&self) -> bool {
        self.geometry.projection() == Projection::Isometric && self.keeps_numbering()
    }

    /// Our pixels for a point as an object states it.
    pub fn point(&self, object: Vec2) -> Vec2 {
        if self.objects_follow_cells() {
            return self.geometry.lattice_to_pixels() * (object / self.tile_box.y - 0.5);
        }
        let Some(layout) = self.stagger else { return object - self.tile_box / 2.0 };
        let first = (layout.lattice_centre(HexCoord::ORIGIN) + 0.5) * self.tile_box;
        object - first + self.geometry.centre(self.cell(HexCoord::ORIGIN))
    }

    /// Where an object on a cell's centre is, if cells keep their numbering.
    pub fn object_at(&self, cell: HexCoord) -> Vec2 {
        if self.objects_follow_cells() {
            return (self.geometry.layout().lattice_centre(cell) + 0.5) * self.tile_box.y;
        }
        self.geometry.centre(cell) + self.tile_box / 2.0
    }

    /// The offset that stands a sprite of this height on its cell's box.
    pub fn standing(&self, height: u32) -> Vec2 {
        let corner = (self.geometry.pitch() - self.tile_box) / 2.0;
        corner + Vec2::new(0.0, self.tile_box.y - height as f32)
    }

    /// A tile in the pose that the flags of `number` give.
    #[inline]
    pub fn placed(&self, tile: TileId, number: u32) -> Placed {
        let (flag, hex) = (|bit| number & bit != 0, self.geometry.layout().is_hex());
        let turns = u8::from(flag(TRANSPOSED)) + 2 * u8::from(flag(TURN_120));
        let pose = Pose {
            transposed: flag(TRANSPOSED) && !hex,
            flip_x: flag(FLIP_X),
            flip_y: flag(FLIP_Y),
            turns: if hex { turns } else { 0 },
        };
        Placed::new(tile, pose)
    }

    /// The inverse of [`placed`](Self::placed), for tiles numbered from 1.
    pub fn number(&self, placed: Placed) -> u32 {
        let (pose, hex) = (placed.pose(), self.geometry.layout().is_hex());
        let flags = [
            (FLIP_X, pose.flip_x),
            (FLIP_Y, pose.flip_y),
            (TRANSPOSED, if hex { pose.turns & 1 != 0 } else { pose.transposed }),
            (TURN_120, hex && pose.turns & 2 != 0),
        ];
        flags
            .into_iter()
            .fold(placed.number(), |number, (bit, set)| if set { number | bit } else { number })
    }
}
