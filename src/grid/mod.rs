//! Coordinates, layouts, lines and cell geometry.
//!
//! A [`Layout`] answers questions about cells (neighbours, distances, lines). A [`Geometry`] adds
//! pixels: centres, corners and the cell under a point.
//!
//! ```
//! use hexfield::grid::{Geometry, HexCoord, Layout};
//!
//! let (a, b) = (HexCoord::new(3, 1), HexCoord::new(4, 2));
//! assert_eq!(Layout::OddR.steps(a, b), 1);
//!
//! let geometry = Geometry::regular(Layout::OddR);
//! assert_eq!(geometry.cell_at(geometry.centre(b)), b);
//! ```

mod coord;
mod direction;
mod geometry;
mod layout;
mod line;
mod names;
mod preset;
mod region;
mod size;

pub use coord::{HexCoord, ParseCoordError};
pub use direction::Direction;
pub use geometry::{Bounds, Edge, Geometry, GeometryError, Projection};
pub use glam::Vec2;
/// Axial coordinates, in which a step in one direction is the same difference everywhere.
/// On squares they equal the column and row.
pub use hexx::Hex as Axial;
pub use layout::Layout;
pub use line::{Crossing, Line};
pub use preset::Preset;
pub use region::Region;
pub use size::{GridSize, SizeError, parse_pitch};

pub use names::UnknownName;
pub(crate) use names::parse_name;
