//! The answers to questions about a map. Each prints as text and serialises as JSON.

use std::{collections::BTreeMap, fmt};

use serde::Serialize;

use crate::{
    art::sprites::Sprites,
    grid::HexCoord,
    map::{Map, MapError},
    rules::{self, NoPath, Pathfinder, RuleError, Sight},
};

/// Cells parted by spaces.
struct Cells<'a>(&'a [HexCoord]);

impl fmt::Display for Cells<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({})", self.0.len())?;
        self.0.iter().try_for_each(|cell| write!(f, " {cell}"))
    }
}

#[derive(Serialize)]
pub(super) struct Info {
    layout: &'static str,
    view: &'static str,
    cell_size: [f32; 2],
    columns: u32,
    rows: u32,
    terrain: BTreeMap<String, usize>,
    blocked: usize,
    labels: usize,
    layers: usize,
    tiles: usize,
    notes: Vec<String>,
}

impl Info {
    pub fn of(map: &Map, notes: Vec<String>) -> Self {
        let counted = |terrain| (map.kinds()[terrain].name.clone(), map.count(terrain));
        Self {
            layout: map.layout().name(),
            view: map.geometry().projection().name(),
            cell_size: map.geometry().pitch().into(),
            columns: map.size().columns(),
            rows: map.size().rows(),
            terrain: map.terrains_in_use().map(counted).collect(),
            blocked: map.cells().iter().filter(|cell| cell.blocked).count(),
            labels: map.labels().len(),
            layers: map.art().layers.len(),
            tiles: Sprites::new(map).count(map),
            notes,
        }
    }
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "layout   {}, {}", self.layout, self.view)?;
        writeln!(f, "size     {}x{}", self.columns, self.rows)?;
        writeln!(f, "blocked  {}\nlabels   {}", self.blocked, self.labels)?;
        write!(f, "layers   {}\ntiles    {}\nterrain", self.layers, self.tiles)?;
        let width = self.terrain.keys().map(|name| name.chars().count()).max().unwrap_or(0);
        self.terrain.iter().try_for_each(|(name, count)| write!(f, "\n  {name:width$}  {count:>7}"))
    }
}

#[derive(Serialize)]
pub(super) struct Distances {
    steps: u32,
    manhattan: u32,
    euclidean: f64,
    /// The steps in the map's own units.
    #[serde(skip_serializing_if = "Option::is_none")]
    distance: Option<String>,
}

impl Distances {
    pub fn of(map: &Map, from: HexCoord, to: HexCoord) -> Result<Self, MapError> {
        map.check(from).and(map.check(to))?;
        let (layout, scale) = (map.layout(), map.details().scale.as_ref());
        let steps = layout.steps(from, to);
        Ok(Self {
            steps,
            manhattan: layout.manhattan(from, to),
            euclidean: layout.euclidean(from, to),
            distance: scale.map(|scale| scale.describe(steps.into())),
        })
    }
}

impl fmt::Display for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let real = self.distance.as_ref().map(|real| format!(" ({real})")).unwrap_or_default();
        writeln!(f, "steps      {}{real}", self.steps)?;
        write!(f, "manhattan  {}\neuclidean  {:.3}", self.manhattan, self.euclidean)
    }
}

#[derive(Serialize)]
pub(super) struct FieldOfView {
    visible: Vec<HexCoord>,
    hidden: Vec<HexCoord>,
}

impl FieldOfView {
    pub fn of(map: &Map, from: HexCoord, range: u32) -> Result<Self, RuleError> {
        let mut visible = rules::field_of_view(map, from, range)?;
        visible.sort_unstable();
        let in_range = map.layout().range(from, range).filter(|&cell| map.size().contains(cell));
        let mut hidden: Vec<_> =
            in_range.filter(|cell| visible.binary_search(cell).is_err()).collect();
        hidden.sort_unstable();
        Ok(Self { visible, hidden })
    }
}

impl fmt::Display for FieldOfView {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "visible {}\nhidden {}", Cells(&self.visible), Cells(&self.hidden))
    }
}

#[derive(Serialize)]
pub(super) struct SightLine {
    clear: bool,
    blocker: Option<HexCoord>,
}

impl SightLine {
    pub fn of(map: &Map, from: HexCoord, to: HexCoord) -> Result<Self, RuleError> {
        Ok(match rules::line_of_sight(map, from, to)? {
            Sight::Clear => Self { clear: true, blocker: None },
            Sight::Blocked(cell) => Self { clear: false, blocker: Some(cell) },
        })
    }
}

impl fmt::Display for SightLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.blocker {
            Some(cell) => write!(f, "blocked by {cell}"),
            None => f.write_str("clear"),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Route {
    cost: Option<u32>,
    cells: Vec<HexCoord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl Route {
    pub fn of(map: &Map, from: HexCoord, to: HexCoord) -> Result<Self, MapError> {
        match Pathfinder::default().path(map, from, to) {
            Ok(path) => Ok(Self { cost: Some(path.cost), cells: path.cells, reason: None }),
            Err(NoPath::OffMap(error)) => Err(error),
            Err(why) => Ok(Self { cost: None, cells: Vec::new(), reason: Some(why.to_string()) }),
        }
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cost {
            Some(cost) => write!(f, "cost {cost}\ncells {}", Cells(&self.cells)),
            None => write!(f, "no path: {}", self.reason.as_deref().unwrap_or_default()),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Reach {
    cells: Vec<HexCoord>,
    /// The cost of getting to each of those cells.
    costs: Vec<u32>,
}

impl Reach {
    pub fn of(map: &Map, from: HexCoord, budget: u32) -> Result<Self, RuleError> {
        let mut reached = Pathfinder::default().reach(map, from, budget)?;
        reached.sort_unstable_by_key(|one| one.cell);
        let (cells, costs) = reached.into_iter().map(|one| (one.cell, one.cost)).unzip();
        Ok(Self { cells, costs })
    }
}

impl fmt::Display for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let why = if self.cells.is_empty() { ": the start is impassable" } else { "" };
        write!(f, "cells {}{why}", Cells(&self.cells))
    }
}
