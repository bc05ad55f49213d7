//! Entities that take up a cell.

use bevy::prelude::*;

use crate::ecs::was_built;
use crate::{grid::HexCoord, rules::Occupancy};

/// Keeps [`Occupants`] true to the [`OnCell`] components.
#[derive(Debug, Default)]
pub struct OccupancyPlugin;

impl Plugin for OccupancyPlugin {
    fn build(&self, app: &mut App) {
        if was_built::<Self>(app) {
            return;
        }
        app.init_resource::<Occupants>().add_observer(occupy).add_observer(vacate);
    }
}

/// The cell that an entity takes up. Insert it again to move. If the cell is taken, the entity
/// stays where it was, or loses the component if it was nowhere.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Deref)]
#[component(immutable)]
pub struct OnCell(pub HexCoord);

/// Which entity is on which cell. It suits [`with_blockers`](crate::rules::MoveRule::with_blockers)
/// and [`with_zones`](crate::rules::MoveRule::with_zones).
#[derive(Resource, Debug, Default, Deref)]
pub struct Occupants(Occupancy<Entity>);

fn occupy(
    inserted: On<Insert, OnCell>,
    mut commands: Commands,
    mut occupants: ResMut<Occupants>,
    cells: Query<&OnCell>,
) -> Result {
    let entity = inserted.entity;
    if occupants.0.place(entity, cells.get(entity)?.0).is_err() {
        match occupants.cell(entity) {
            Some(before) => commands.entity(entity).try_insert(OnCell(before)),
            None => commands.entity(entity).try_remove::<OnCell>(),
        };
    }
    Ok(())
}

fn vacate(removed: On<Remove, OnCell>, mut occupants: ResMut<Occupants>) {
    occupants.0.remove(removed.entity);
}
