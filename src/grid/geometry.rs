//! Where cells are in pixels.

use std::{fmt, str::FromStr};

use glam::{Mat2, Vec2, Vec2Swizzles};

use super::{HexCoord, Layout, Region, UnknownName, parse_name};

/// The angle that a map is shown from. It never changes a rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Projection {
    /// Columns run right and rows run down.
    #[default]
    TopDown,
    /// Columns run down to the right and rows run down to the left.
    Isometric,
}

impl Projection {
    /// Both projections.
    pub const ALL: [Self; 2] = [Self::TopDown, Self::Isometric];

    /// The name used in files and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::TopDown => "top-down",
            Self::Isometric => "isometric",
        }
    }
}

impl fmt::Display for Projection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Projection {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_name("view", text, &Self::ALL, Self::name)
    }
}

/// An upright rectangle in map pixels.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Bounds {
    /// The smallest rectangle that holds all of `points`.
    pub fn of(points: impl IntoIterator<Item = Vec2>) -> Self {
        let nothing = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        points
            .into_iter()
            .fold(nothing, |all, point| Self { min: all.min.min(point), max: all.max.max(point) })
    }

    /// The width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// The corners, clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.min.with_y(self.max.y)]
    }

    /// Whether the two rectangles share any point.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }
}

/// One side of a cell's outline.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Edge {
    /// The corner it starts at, going clockwise.
    pub from: Vec2,
    /// The corner it ends at.
    pub to: Vec2,
    /// The cell on the other side.
    pub neighbour: HexCoord,
}

/// Why a cell size was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum GeometryError {
    /// The pitch is not a usable number of pixels.
    #[error("a cell pitch of {}x{} is not between 1 and {} pixels", .0.x, .0.y, Geometry::MAX_PITCH)]
    Pitch(Vec2),
    /// The hex side does not fit the pitch.
    #[error("a hex side of {side} is not between 0 and the pitch, {most}")]
    Side {
        /// The side asked for.
        side: f32,
        /// The longest side that fits.
        most: f32,
    },
}

/// A layout with a cell size and a projection. Points are in map pixels, with y down.
///
/// *Lattice* coordinates count columns and rows, with the half-cell shift applied; one linear map
/// takes them to pixels.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Geometry {
    layout: Layout,
    projection: Projection,
    pitch: Vec2,
    side: f32,
}

impl Geometry {
    /// The largest pitch, in pixels.
    pub const MAX_PITCH: f32 = 2048.0;

    /// Cells `pitch` apart. `side` is the length of a hex's two straight sides, measured like the
    /// pitch across the shifted rows or columns: `None` gives two thirds of that, as on a regular
    /// hex, and 0 gives diamonds. Squares ignore it.
    pub fn new(
        layout: Layout,
        projection: Projection,
        pitch: Vec2,
        side: Option<f32>,
    ) -> Result<Self, GeometryError> {
        if !(pitch.cmpge(Vec2::ONE).all() && pitch.cmple(Vec2::splat(Self::MAX_PITCH)).all()) {
            return Err(GeometryError::Pitch(pitch));
        }
        let geometry = Self::with_regular_side(layout, projection, pitch);
        let most = geometry.pointy(pitch).y;
        match side.filter(|_| layout.is_hex()) {
            Some(side) if (0.0..=most).contains(&side) => Ok(Self { side, ..geometry }),
            Some(side) => Err(GeometryError::Side { side, most }),
            None => Ok(geometry),
        }
    }

    pub(super) fn with_regular_side(layout: Layout, projection: Projection, pitch: Vec2) -> Self {
        let across = if layout.is_flat_top() { pitch.x } else { pitch.y };
        let side = if layout.is_hex() { across * 2.0 / 3.0 } else { across };
        Self { layout, projection, pitch, side }
    }

    pub(super) const fn with_side(self, side: f32) -> Self {
        Self { side, ..self }
    }

    /// Top-down regular hexes with a corner radius of 32, or squares 48 wide.
    pub fn regular(layout: Layout) -> Self {
        Self::standard(layout, Projection::TopDown)
    }

    /// The default cell size for a layout and projection.
    pub fn standard(layout: Layout, projection: Projection) -> Self {
        let flats = 3.0_f32.sqrt() * 32.0;
        let pitch = match (projection, layout) {
            (Projection::Isometric, _) => Vec2::new(96.0, 48.0),
            (_, Layout::OddR | Layout::EvenR) => Vec2::new(flats, 48.0),
            (_, Layout::OddQ | Layout::EvenQ) => Vec2::new(48.0, flats),
            (_, Layout::Square) => Vec2::splat(48.0),
        };
        Self::with_regular_side(layout, projection, pitch)
    }

    /// The same cells after all move by `columns` and `rows`; see [`Layout::after_moving`].
    pub const fn after_moving(self, columns: i32, rows: i32) -> Self {
        Self { layout: self.layout.after_moving(columns, rows), ..self }
    }

    /// How the cells are arranged.
    #[inline]
    pub const fn layout(&self) -> Layout {
        self.layout
    }

    /// The angle that the map is shown from.
    pub const fn projection(&self) -> Projection {
        self.projection
    }

    /// The distance between columns and between rows, before projection.
    pub const fn pitch(&self) -> Vec2 {
        self.pitch
    }

    /// The length of a hex's two straight sides, before projection.
    pub const fn side(&self) -> f32 {
        self.side
    }

    /// The side as a share of the pitch: 2/3 on a regular hex, 1 on a square.
    pub fn side_share(&self) -> f32 {
        self.side / self.pointy(self.pitch).y
    }

    /// Swaps the axes of flat-top layouts, so that one formula serves both kinds of hex.
    #[inline]
    fn pointy(&self, vector: Vec2) -> Vec2 {
        if self.layout.is_flat_top() { vector.yx() } else { vector }
    }

    /// The linear map from lattice coordinates to pixels.
    #[inline]
    pub fn lattice_to_pixels(&self) -> Mat2 {
        let half = self.pitch / 2.0;
        match self.projection {
            Projection::TopDown => Mat2::from_diagonal(self.pitch),
            Projection::Isometric => Mat2::from_cols(half, half.with_x(-half.x)),
        }
    }

    /// The linear map from the regular grid of [`Layout::unit_centre`] to pixels.
    pub fn unit_to_pixels(&self) -> Mat2 {
        self.lattice_to_pixels() * Mat2::from_diagonal(self.layout.unit_pitch().recip())
    }

    /// The side of a square with a cell's area: a length to scale icons and lines by.
    pub fn cell_span(&self) -> f32 {
        self.lattice_to_pixels().determinant().sqrt()
    }

    /// A cell's centre.
    #[inline]
    pub fn centre(&self, cell: HexCoord) -> Vec2 {
        self.lattice_to_pixels() * self.layout.lattice_centre(cell)
    }

    /// A cell's six or four corners, clockwise.
    pub fn corners(&self, cell: HexCoord) -> impl ExactSizeIterator<Item = Vec2> + Clone + use<> {
        let shoulder = self.side_share() / 2.0;
        let tip = 1.0 - shoulder;
        let (s, t, h) = (shoulder, tip, 0.5);
        // Corner i starts the edge that faces the i-th edge neighbour.
        let (offsets, count) = match self.layout {
            Layout::OddR | Layout::EvenR => {
                ([[h, -s], [h, s], [0.0, t], [-h, s], [-h, -s], [0.0, -t]], 6)
            }
            Layout::OddQ | Layout::EvenQ => {
                ([[t, 0.0], [s, h], [-s, h], [-t, 0.0], [-s, -h], [s, -h]], 6)
            }
            Layout::Square => ([[h, -h], [h, h], [-h, h], [-h, -h], [0.0; 2], [0.0; 2]], 4),
        };
        let (to_pixels, centre) = (self.lattice_to_pixels(), self.layout.lattice_centre(cell));
        offsets.into_iter().take(count).map(move |offset| to_pixels * (centre + Vec2::from(offset)))
    }

    /// A cell's six or four edges, clockwise, each with the cell beyond it.
    pub fn edges(&self, cell: HexCoord) -> impl Iterator<Item = Edge> + use<> {
        let corners = self.corners(cell);
        let ends = corners.clone().cycle().skip(1);
        let neighbours = self.layout.edge_neighbours(cell);
        corners.zip(ends).zip(neighbours).map(|((from, to), neighbour)| Edge {
            from,
            to,
            neighbour,
        })
    }

    /// The cell that holds a point. It may be off the map.
    pub fn cell_at(&self, point: Vec2) -> HexCoord {
        let far = Vec2::splat(1e8);
        let at = self.pointy((self.lattice_to_pixels().inverse() * point).clamp(-far, far));
        // The cell of one row that is nearest the point, and the point from that cell's centre.
        let nearest_in = |row: f32| {
            let cell_in_row = |along: f32| {
                let cell = self.pointy(Vec2::new(along, row));
                HexCoord::new(cell.x as i32, cell.y as i32)
            };
            let shift = if self.layout.is_shifted(cell_in_row(0.0)) { 0.5 } else { 0.0 };
            let along = (at.x - shift + 0.5).floor();
            (cell_in_row(along), at - Vec2::new(along + shift, row))
        };
        let (above, within) = nearest_in(at.y.floor());
        let share = self.side_share();
        let lower_outline = 1.0 - share / 2.0 - 2.0 * within.x.abs() * (1.0 - share);
        if within.y < lower_outline { above } else { nearest_in(at.y.floor() + 1.0).0 }
    }

    /// The smallest rectangle that holds every cell of a region.
    pub fn bounds(&self, region: Region) -> Bounds {
        // Shifted rows and columns alternate, so two cells each way from a corner reach furthest.
        let Region { first, last } = region;
        let corners =
            [first, HexCoord::new(last.col, first.row), last, HexCoord::new(first.col, last.row)];
        let outermost =
            corners.into_iter().flat_map(|at| Region::around(at, 1).intersection(region).cells());
        Bounds::of(outermost.flat_map(|cell| self.corners(cell)))
    }

    /// A region that holds every cell touching a rectangle. It may reach off the map.
    pub fn region_under(&self, bounds: Bounds) -> Region {
        let cells = bounds.corners().map(|corner| self.cell_at(corner));
        let (cols, rows) = (cells.map(|cell| cell.col), cells.map(|cell| cell.row));
        let pick = |pick: fn(i32, i32) -> i32| {
            HexCoord::new(
                cols.into_iter().fold(cols[0], pick),
                rows.into_iter().fold(rows[0], pick),
            )
        };
        Region { first: pick(i32::min), last: pick(i32::max) }.grown(1)
    }
}

impl Default for Geometry {
    fn default() -> Self {
        Self::regular(Layout::default())
    }
}
