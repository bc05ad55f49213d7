//! One observer's field of view, kept up to date on the cell entities.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{CellEntities, HexfieldSystems, MapPlugin, Visibility, WorldMap, require, was_built};
use crate::{
    grid::{HexCoord, Region},
    map::{Changes, Map, Revision},
    rules::{self, Eye},
};

/// Keeps [`FieldOfView`] and each cell's [`Visibility`] true to the [`Lookout`] and the map.
#[derive(Debug, Default)]
pub struct SightPlugin;

impl Plugin for SightPlugin {
    fn build(&self, app: &mut App) {
        if was_built::<Self>(app) {
            return;
        }
        require::<MapPlugin>(app);
        app.init_resource::<Lookout>().init_resource::<FieldOfView>().add_systems(
            Update,
            (look, mark_cells.run_if(resource_changed::<FieldOfView>))
                .chain()
                .in_set(HexfieldSystems::Rules),
        );
    }
}

/// The observer whose sight the cells' [`Visibility`] shows.
#[derive(Resource, Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lookout {
    /// Where it stands, if anywhere. Off the map it sees nothing.
    pub eye: Option<Eye>,
    /// How many steps it sees.
    pub range: u32,
}

impl Default for Lookout {
    fn default() -> Self {
        Self { eye: None, range: 5 }
    }
}

impl Lookout {
    fn in_range(&self, map: &Map, cell: HexCoord) -> bool {
        self.eye.is_some_and(|eye| map.layout().steps(eye.cell, cell) <= self.range)
    }
}

/// The cells in the [`Lookout`]'s range, each list in reading order.
#[derive(Resource, Debug, Clone, PartialEq, Eq, Default)]
pub struct FieldOfView {
    /// Those it sees, its own included.
    pub seen: Vec<HexCoord>,
    /// Those it does not.
    pub hidden: Vec<HexCoord>,
}

fn look(
    lookout: Res<Lookout>,
    map: Res<WorldMap>,
    mut view: ResMut<FieldOfView>,
    mut revision: Local<Revision>,
) {
    let ground_changed = match map.changes_since(*revision) {
        Changes::Cells(cells) => cells.iter().any(|&cell| lookout.in_range(&map, cell)),
        Changes::Everything => true,
    };
    *revision = map.revision();
    if !ground_changed && !lookout.is_changed() {
        return;
    }
    let field = lookout.eye.and_then(|eye| {
        let mut seen = rules::field_of_view(&map, eye, lookout.range).ok()?;
        seen.sort_unstable();
        let near = Region::around(eye.cell, lookout.range);
        let hidden = near
            .intersection(map.size().region())
            .cells()
            .filter(|&cell| lookout.in_range(&map, cell) && seen.binary_search(&cell).is_err());
        Some(FieldOfView { hidden: hidden.collect(), seen })
    });
    *view = field.unwrap_or_default();
}

/// Writes only the cells that differ, so that games can rely on change detection.
fn mark_cells(
    view: Res<FieldOfView>,
    index: Res<CellEntities>,
    mut cells: Query<&mut Visibility>,
    mut marked: Local<HashMap<Entity, Visibility>>,
) {
    marked.values_mut().for_each(|mark| *mark = Visibility::OutOfRange);
    for (list, mark) in [(&view.seen, Visibility::Seen), (&view.hidden, Visibility::Hidden)] {
        marked.extend(list.iter().filter_map(|&cell| Some((index.get(cell)?, mark))));
    }
    marked.retain(|&entity, &mut mark| {
        if let Ok(mut visibility) = cells.get_mut(entity) {
            visibility.set_if_neq(mark);
        }
        mark != Visibility::OutOfRange
    });
}
