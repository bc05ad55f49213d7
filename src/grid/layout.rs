//! How cells are arranged: neighbours, distances, ranges and rings.

use std::{fmt, str::FromStr};

use glam::Vec2;

use super::{Axial, Direction, HexCoord, Line, UnknownName, parse_name};

/// The shape of the cells, and which rows or columns are shifted by half a cell.
///
/// A layout has no edges: its answers may lie outside a map.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Layout {
    /// Pointy-top hexes; odd rows are shifted right.
    #[default]
    OddR,
    /// Pointy-top hexes; even rows are shifted right.
    EvenR,
    /// Flat-top hexes; odd columns are shifted down.
    OddQ,
    /// Flat-top hexes; even columns are shifted down.
    EvenQ,
    /// Squares with eight neighbours.
    Square,
}

const HEX_STEPS: [Axial; 6] = [
    Axial::new(1, 0),
    Axial::new(0, 1),
    Axial::new(-1, 1),
    Axial::new(-1, 0),
    Axial::new(0, -1),
    Axial::new(1, -1),
];

const SQUARE_STEPS: [Axial; 8] = [
    Axial::new(1, 0),
    Axial::new(1, 1),
    Axial::new(0, 1),
    Axial::new(-1, 1),
    Axial::new(-1, 0),
    Axial::new(-1, -1),
    Axial::new(0, -1),
    Axial::new(1, -1),
];

/// The distance between rows of regular pointy-top hexes that are 1 wide.
const HEX_ROW_PITCH: f64 = 0.866_025_403_784_438_6;

impl Layout {
    /// Every layout.
    pub const ALL: [Self; 5] = [Self::OddR, Self::EvenR, Self::OddQ, Self::EvenQ, Self::Square];

    /// The name used in files and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::OddR => "odd-r",
            Self::EvenR => "even-r",
            Self::OddQ => "odd-q",
            Self::EvenQ => "even-q",
            Self::Square => "square",
        }
    }

    /// Whether the cells are hexes.
    #[inline]
    pub const fn is_hex(self) -> bool {
        !matches!(self, Self::Square)
    }

    /// Whether the cells are flat-top hexes, whose columns are shifted.
    #[inline]
    pub const fn is_flat_top(self) -> bool {
        matches!(self, Self::OddQ | Self::EvenQ)
    }

    /// Whether `cell` lies in a row or column that is shifted by half a cell.
    #[inline]
    pub const fn is_shifted(self, cell: HexCoord) -> bool {
        match self {
            Self::OddR => cell.row & 1 == 1,
            Self::EvenR => cell.row & 1 == 0,
            Self::OddQ => cell.col & 1 == 1,
            Self::EvenQ => cell.col & 1 == 0,
            Self::Square => false,
        }
    }

    /// The layout in which cells keep their neighbours after all move by `columns` and `rows`.
    pub const fn after_moving(self, columns: i32, rows: i32) -> Self {
        match self {
            Self::OddR if rows & 1 == 1 => Self::EvenR,
            Self::EvenR if rows & 1 == 1 => Self::OddR,
            Self::OddQ if columns & 1 == 1 => Self::EvenQ,
            Self::EvenQ if columns & 1 == 1 => Self::OddQ,
            same => same,
        }
    }

    /// How far axial coordinates have slid from the column and row at this place.
    #[inline]
    const fn skew(self, x: i32, y: i32) -> Axial {
        match self {
            Self::OddR => Axial::new(y >> 1, 0),
            Self::EvenR => Axial::new((y + 1) >> 1, 0),
            Self::OddQ => Axial::new(0, x >> 1),
            Self::EvenQ => Axial::new(0, (x + 1) >> 1),
            Self::Square => Axial::ZERO,
        }
    }

    /// A cell's axial coordinates.
    #[inline]
    pub const fn to_axial(self, cell: HexCoord) -> Axial {
        Axial::new(cell.col, cell.row).const_sub(self.skew(cell.col, cell.row))
    }

    /// The cell at some axial coordinates.
    #[inline]
    pub const fn to_cell(self, axial: Axial) -> HexCoord {
        let skew = self.skew(axial.x, axial.y);
        HexCoord::new(axial.x + skew.x, axial.y + skew.y)
    }

    /// The directions in which a cell has neighbours, clockwise.
    pub const fn directions(self) -> &'static [Direction] {
        use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
        match self {
            Self::OddR | Self::EvenR => &[East, SouthEast, SouthWest, West, NorthWest, NorthEast],
            Self::OddQ | Self::EvenQ => &[SouthEast, South, SouthWest, NorthWest, North, NorthEast],
            Self::Square => &Direction::ALL,
        }
    }

    /// The axial difference of one step in each of [`directions`](Self::directions).
    #[inline]
    pub const fn axial_steps(self) -> &'static [Axial] {
        if self.is_hex() { &HEX_STEPS } else { &SQUARE_STEPS }
    }

    /// The neighbour in one direction, if this layout has that direction.
    pub fn neighbour(self, cell: HexCoord, direction: Direction) -> Option<HexCoord> {
        let index = self.directions().iter().position(|&other| other == direction)?;
        self.neighbours(cell).nth(index)
    }

    /// All neighbours, in the order of [`directions`](Self::directions).
    #[inline]
    pub fn neighbours(self, cell: HexCoord) -> impl ExactSizeIterator<Item = HexCoord> + Clone {
        let axial = self.to_axial(cell);
        self.axial_steps().iter().map(move |&step| self.to_cell(axial.const_add(step)))
    }

    /// The neighbours that share an edge with `cell`: on squares, not the diagonal ones.
    #[inline]
    pub fn edge_neighbours(self, cell: HexCoord) -> impl Iterator<Item = HexCoord> + Clone {
        self.neighbours(cell).step_by(if self.is_hex() { 1 } else { 2 })
    }

    /// The fewest moves that cover an axial difference.
    #[inline]
    pub const fn axial_length(self, difference: Axial) -> u32 {
        if self.is_hex() {
            return difference.ulength();
        }
        let (x, y) = (difference.x.unsigned_abs(), difference.y.unsigned_abs());
        if x > y { x } else { y }
    }

    /// The fewest moves between two cells on open ground.
    #[inline]
    pub const fn steps(self, a: HexCoord, b: HexCoord) -> u32 {
        self.axial_length(self.to_axial(b).const_sub(self.to_axial(a)))
    }

    /// The fewest moves without diagonals. On hexes it equals [`steps`](Self::steps).
    pub const fn manhattan(self, a: HexCoord, b: HexCoord) -> u32 {
        if self.is_hex() { self.steps(a, b) } else { a.col.abs_diff(b.col) + a.row.abs_diff(b.row) }
    }

    /// The distance between centres on a regular grid whose side-by-side cells are 1 apart.
    pub fn euclidean(self, a: HexCoord, b: HexCoord) -> f64 {
        let difference = self.to_axial(b) - self.to_axial(a);
        let (q, r) = (f64::from(difference.x), f64::from(difference.y));
        let cross = if self.is_hex() { q * r } else { 0.0 };
        (q * q + r * r + cross).sqrt()
    }

    /// The distance between columns and between rows on the regular grid of
    /// [`euclidean`](Self::euclidean).
    #[inline]
    pub const fn unit_pitch(self) -> Vec2 {
        match self {
            Self::OddR | Self::EvenR => Vec2::new(1.0, HEX_ROW_PITCH as f32),
            Self::OddQ | Self::EvenQ => Vec2::new(HEX_ROW_PITCH as f32, 1.0),
            Self::Square => Vec2::ONE,
        }
    }

    /// A cell's centre in columns and rows, with the half-cell shift applied.
    #[inline]
    pub fn lattice_centre(self, cell: HexCoord) -> Vec2 {
        let shift = if self.is_shifted(cell) { 0.5 } else { 0.0 };
        let shift = if self.is_flat_top() { Vec2::new(0.0, shift) } else { Vec2::new(shift, 0.0) };
        Vec2::new(cell.col as f32, cell.row as f32) + shift
    }

    /// A cell's centre on the regular grid of [`euclidean`](Self::euclidean).
    #[inline]
    pub fn unit_centre(self, cell: HexCoord) -> Vec2 {
        self.lattice_centre(cell) * self.unit_pitch()
    }

    /// The cells exactly `radius` steps from `centre`, clockwise.
    pub fn ring(self, centre: HexCoord, radius: u32) -> impl Iterator<Item = HexCoord> {
        let origin = self.to_axial(centre);
        let steps = self.axial_steps();
        let radius = radius as i32;
        // Each stretch starts `radius` steps out in one direction and heads for the next.
        let around = (0..steps.len()).flat_map(move |side| {
            let along = steps[(side + 1) % steps.len()] - steps[side];
            (0..radius).map(move |i| self.to_cell(origin + steps[side] * radius + along * i))
        });
        (radius == 0).then_some(centre).into_iter().chain(around)
    }

    /// The cells within `radius` steps of `centre`, nearest first.
    pub fn range(self, centre: HexCoord, radius: u32) -> impl Iterator<Item = HexCoord> {
        (0..=radius).flat_map(move |ring| self.ring(centre, ring))
    }

    /// The straight line between two cells.
    #[inline]
    pub fn line(self, from: HexCoord, to: HexCoord) -> Line {
        Line::new(self, from, to)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Layout {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_name("layout", text, &Self::ALL, Self::name)
    }
}
