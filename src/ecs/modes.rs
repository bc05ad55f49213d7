//! What a click on the map means.

use bevy::{prelude::*, state::app::StatesPlugin};

use super::{
    CellPointer, Ends, HexfieldSystems, Lookout, PathQuery, PathsPlugin, SightPlugin, WorldMap,
    require, was_built,
};
use crate::{grid::HexCoord, rules::Eye};

/// The [`Mode`] state, and the clicks that select, measure, observe and find paths.
#[derive(Debug, Default)]
pub struct ModesPlugin;

impl Plugin for ModesPlugin {
    fn build(&self, app: &mut App) {
        if was_built::<Self>(app) {
            return;
        }
        if !app.is_plugin_added::<StatesPlugin>() {
            app.add_plugins(StatesPlugin);
        }
        require::<SightPlugin>(app);
        require::<PathsPlugin>(app);
        app.init_state::<Mode>().init_resource::<Selection>().init_resource::<Measurement>();
        app.add_systems(
            Update,
            (
                place_marks.in_set(HexfieldSystems::Edit),
                follow_resize.after(HexfieldSystems::Sync).before(HexfieldSystems::Rules),
            ),
        );
    }
}

/// What a click on the map does.
#[derive(States, Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Mode {
    /// Selects a cell.
    #[default]
    View,
    /// Sets the ends of the [`Measurement`].
    Measure,
    /// Blocks cells or applies a terrain.
    Paint,
    /// Places the [`Lookout`].
    Sight,
    /// Sets the ends of the [`PathQuery`].
    Path,
    /// Nothing: the generators are on offer.
    Terrain,
    /// Places a tile on an empty or water cell.
    Build,
    /// Whatever a game makes of it.
    Play,
}

/// The cell chosen in [`Mode::View`].
#[derive(Resource, Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Selection(pub Option<HexCoord>);

/// The cells chosen in [`Mode::Measure`].
#[derive(Resource, Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Measurement(pub Ends);

fn place_marks(
    mut pointer: MessageReader<CellPointer>,
    mode: Res<State<Mode>>,
    map: Res<WorldMap>,
    mut selection: ResMut<Selection>,
    mut measurement: ResMut<Measurement>,
    mut lookout: ResMut<Lookout>,
    mut path: ResMut<PathQuery>,
) {
    for &message in pointer.read() {
        match (mode.get(), message) {
            (Mode::View, CellPointer::Click(cell)) => selection.0 = Some(cell),
            (Mode::Measure, CellPointer::Click(cell)) => measurement.0.choose(cell),
            (Mode::Sight, CellPointer::Click(cell) | CellPointer::Drag { to: cell, .. })
                if map.size().contains(cell) =>
            {
                lookout.eye = Some(cell.into());
            }
            (Mode::Path, CellPointer::Click(cell)) => {
                path.ends.choose(cell);
                path.variance = path.variance.map(|seed| seed.wrapping_add(1));
            }
            _ => {}
        }
    }
}

/// Keeps each mark on its cell when the map is resized, and drops those whose cell has gone.
fn follow_resize(
    map: Res<WorldMap>,
    mut selection: ResMut<Selection>,
    mut measurement: ResMut<Measurement>,
    mut lookout: ResMut<Lookout>,
    mut path: ResMut<PathQuery>,
    mut last_origin: Local<Option<HexCoord>>,
) {
    let origin = map.details().origin;
    let before = last_origin.replace(origin).unwrap_or(origin);
    let follow = |cell: Option<HexCoord>| {
        let moved = cell?.offset(before.col - origin.col, before.row - origin.row);
        map.size().contains(moved).then_some(moved)
    };
    let follow_ends = |ends: Ends| {
        let from = follow(ends.from);
        Ends { from, to: from.and(follow(ends.to)) }
    };
    selection.set_if_neq(Selection(follow(selection.0)));
    measurement.set_if_neq(Measurement(follow_ends(measurement.0)));
    path.set_if_neq(PathQuery { ends: follow_ends(path.ends), ..*path });
    let eye = lookout.eye.and_then(|eye| Some(Eye { cell: follow(Some(eye.cell))?, ..eye }));
    lookout.set_if_neq(Lookout { eye, ..*lookout });
}
