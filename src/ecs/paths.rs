//! One path, kept up to date as the map changes.

use bevy::prelude::*;

use super::{HexfieldSystems, MapPlugin, WorldMap, require, was_built};
use crate::{
    grid::HexCoord,
    map::Revision,
    rules::{NoPath, Path, Pathfinder},
};

/// Keeps [`PathAnswer`] true to the [`PathQuery`] and the map.
#[derive(Debug, Default)]
pub struct PathsPlugin;

impl Plugin for PathsPlugin {
    fn build(&self, app: &mut App) {
        if was_built::<Self>(app) {
            return;
        }
        require::<MapPlugin>(app);
        app.init_resource::<PathQuery>()
            .init_resource::<PathAnswer>()
            .add_systems(Update, find_path.in_set(HexfieldSystems::Rules));
    }
}

/// Two cells that are chosen one after the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Ends {
    /// The first.
    pub from: Option<HexCoord>,
    /// The second.
    pub to: Option<HexCoord>,
}

impl Ends {
    /// Both ends at once.
    pub const fn new(from: HexCoord, to: HexCoord) -> Self {
        Self { from: Some(from), to: Some(to) }
    }

    /// Sets the end that is missing, or starts again once both are set.
    pub const fn choose(&mut self, cell: HexCoord) {
        match self {
            Self { from: Some(_), to: to @ None } => *to = Some(cell),
            _ => *self = Self { from: Some(cell), to: None },
        }
    }
}

/// The path that is wanted.
#[derive(Resource, Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct PathQuery {
    /// Its start and end.
    pub ends: Ends,
    /// A seed that picks among the cheapest paths; `None` gives the straightest.
    pub variance: Option<u64>,
}

/// The answer to the [`PathQuery`]; `None` until it has both ends.
#[derive(Resource, Debug, Default)]
pub struct PathAnswer(pub Option<Result<Path, NoPath>>);

fn find_path(
    query: Res<PathQuery>,
    map: Res<WorldMap>,
    mut answer: ResMut<PathAnswer>,
    mut finder: Local<Pathfinder>,
    mut revision: Local<Revision>,
) {
    let map_changed = std::mem::replace(&mut *revision, map.revision()) != map.revision();
    if !map_changed && !query.is_changed() {
        return;
    }
    answer.0 = query.ends.from.zip(query.ends.to).map(|(from, to)| match query.variance {
        Some(seed) => finder.varied_path(&map, from, to, seed),
        None => finder.path(&map, from, to),
    });
}
