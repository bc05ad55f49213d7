//! The sight rule itself, for one pair of eyes.

use super::{Eye, Sight};
use crate::{
    grid::HexCoord,
    map::{Map, Top},
    rules::RuleError,
};

/// Whether two eyes see each other. The answer is clear or blocked alike in both directions.
pub fn line_of_sight(
    map: &Map,
    from: impl Into<Eye>,
    to: impl Into<Eye>,
) -> Result<Sight, RuleError> {
    let (from, to) = (from.into(), to.into());
    map.check(from.cell)?;
    map.check(to.cell)?;
    Ok(trace(map, from, to))
}

/// Follows the line between two eyes that are on the map.
pub(super) fn trace(map: &Map, from: Eye, to: Eye) -> Sight {
    let line = map.layout().line(from.cell, to.cell);
    let (start, end) = (from.altitude(map), to.altitude(map));
    // Places along the line count in half steps, since a corner lies between two samples.
    let length = 2 * line.steps() as i32;
    let blocks = |cell: HexCoord, place: i32| match map.top(cell) {
        Top::At(top) => {
            top > 0 && i32::from(top) * length >= start * length + (end - start) * place
        }
        Top::Opaque => true,
    };
    // What stops the line from passing from one cell into the next, which is `place` along.
    let obstacle = |last: HexCoord, cell: HexCoord, place: i32| {
        if place < length && blocks(cell, place) {
            return Some(cell);
        }
        let diagonal = !map.layout().is_hex() && last.col != cell.col && last.row != cell.row;
        let sides = [HexCoord::new(last.col, cell.row), HexCoord::new(cell.col, last.row)];
        (diagonal && sides.iter().all(|&side| blocks(side, place - 1)))
            .then(|| sides[0].min(sides[1]))
    };

    // The cells that the line has got as far as: two of them on an edge.
    let mut reached = [Some(from.cell), None];
    for step in 1..=line.steps() {
        let crossing = line.crossing(step);
        let mut blocker = None::<HexCoord>;
        let mut enter = |cell: &HexCoord| {
            reached.iter().flatten().any(|&last| {
                let found = obstacle(last, *cell, 2 * step as i32);
                let on_map = found.filter(|&cell| map.size().contains(cell));
                blocker = blocker.into_iter().chain(on_map).min();
                found.is_none()
            })
        };
        reached = [Some(crossing.cell), crossing.across_edge].map(|cell| cell.filter(&mut enter));
        if reached == [None, None] {
            return Sight::Blocked(blocker.unwrap_or(crossing.cell));
        }
    }
    Sight::Clear
}
