//! One entity for each cell, kept in step with the map.

use bevy::{
    ecs::{
        component::{Immutable, StorageType},
        lifecycle::{ComponentHook, HookContext},
        world::DeferredWorld,
    },
    log::warn,
    prelude::{App, Component, Entity, IntoScheduleConfigs, Resource, Update, World},
};

use super::{HexfieldSystems, WorldMap};
use crate::{
    grid::{GridSize, HexCoord},
    map::{Changes, Map, Revision, Terrain},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CellEntities>().add_systems(Update, sync.in_set(HexfieldSystems::Sync));
}

/// Whether the [`Lookout`](super::Lookout) sees a cell. Bevy's prelude has a type of the same
/// name, so import this one by its path.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Visibility {
    /// In range, with a clear line.
    Seen,
    /// In range, behind something.
    Hidden,
    /// Too far away, or nobody is looking.
    #[default]
    OutOfRange,
}

impl Component for HexCoord {
    const STORAGE_TYPE: StorageType = StorageType::Table;
    type Mutability = Immutable;
}

/// Inserting a `Terrain` on a cell's entity edits the map.
impl Component for Terrain {
    const STORAGE_TYPE: StorageType = StorageType::Table;
    type Mutability = Immutable;

    fn on_insert() -> Option<ComponentHook> {
        Some(forward_to_map)
    }
}

/// Finds the entity of a cell.
///
/// A cell keeps its entity, and a game's components on it, for as long as the map has that cell:
/// through edits, generation, and rows added on any side.
#[derive(Resource, Debug, Default)]
pub struct CellEntities {
    size: GridSize,
    origin: HexCoord,
    entities: Vec<Entity>,
    /// What each entity's component holds, so that a new map is compared without visiting them.
    terrain: Vec<Terrain>,
    revision: Revision,
    /// Set while components are written from the map, which needs no forwarding.
    syncing: bool,
}

impl CellEntities {
    /// The entity of a cell; `None` off the map.
    pub fn get(&self, cell: HexCoord) -> Option<Entity> {
        self.entities.get(self.size.index(cell)?).copied()
    }

    /// Where a cell of this index lies on `map`, which may have been resized since.
    fn place_on(&self, map: &Map, cell: HexCoord) -> HexCoord {
        let origin = map.details().origin;
        cell.offset(self.origin.col - origin.col, self.origin.row - origin.row)
    }

    fn fits(&self, map: &Map) -> bool {
        !self.entities.is_empty() && self.size == map.size() && self.origin == map.details().origin
    }
}

fn sync(world: &mut World) {
    let (index, map) = (world.resource::<CellEntities>(), world.resource::<WorldMap>());
    if index.revision == map.revision() {
        return;
    }
    let (fits, changes) = (index.fits(map), map.changes_since(index.revision));
    let (size, revision) = (map.size(), map.revision());
    world.resource_mut::<CellEntities>().syncing = true;
    if !fits {
        reshape(world);
    }
    match changes {
        Changes::Cells(cells) => refresh(world, cells.into_iter().filter_map(|at| size.index(at))),
        Changes::Everything => refresh(world, 0..size.area()),
    }
    let mut index = world.resource_mut::<CellEntities>();
    (index.syncing, index.revision) = (false, revision);
}

/// Gives every cell of the map an entity, keeping those of the cells that it had before.
fn reshape(world: &mut World) {
    let (old, map) = (world.resource::<CellEntities>(), world.resource::<WorldMap>());
    let (size, origin) = (map.size(), map.details().origin);
    let mut entities = vec![Entity::PLACEHOLDER; size.area()];
    let mut terrain: Vec<_> = map.cells().iter().map(|cell| cell.terrain).collect();
    let (mut moved, mut gone) = (Vec::new(), Vec::new());
    for (was, (&entity, &held)) in old.size.cells().zip(old.entities.iter().zip(&old.terrain)) {
        let cell = old.place_on(map, was);
        if let Some(index) = size.index(cell) {
            (entities[index], terrain[index]) = (entity, held);
            moved.extend((cell != was).then_some((entity, cell)));
        } else {
            gone.push(entity);
        }
    }
    // An entity that a game has despawned is passed over, here and in `refresh`.
    for entity in gone.into_iter().rev() {
        world.try_despawn(entity).ok();
    }
    world.try_insert_batch(moved).ok();

    let is_missing = |&index: &u32| entities[index as usize] == Entity::PLACEHOLDER;
    let missing: Vec<_> = (0..size.area() as u32).filter(is_missing).collect();
    let missing = missing.iter().map(|&index| index as usize);
    let bundles = missing.clone().map(|at| (size.cell(at), terrain[at], Visibility::default()));
    for (entity, index) in world.spawn_batch(bundles).zip(missing) {
        entities[index] = entity;
    }
    let mut index = world.resource_mut::<CellEntities>();
    (index.size, index.origin, index.entities, index.terrain) = (size, origin, entities, terrain);
}

/// Rewrites the components that differ from the map, among the cells at `places`.
fn refresh(world: &mut World, places: impl Iterator<Item = usize>) {
    let mut held = std::mem::take(&mut world.resource_mut::<CellEntities>().terrain);
    let (index, map) = (world.resource::<CellEntities>(), world.resource::<WorldMap>());
    let differing = places.filter_map(|at| {
        let terrain = map.cells()[at].terrain;
        (std::mem::replace(&mut held[at], terrain) != terrain)
            .then(|| (index.entities[at], terrain))
    });
    let differing: Vec<_> = differing.collect();
    world.resource_mut::<CellEntities>().terrain = held;
    world.try_insert_batch(differing).ok();
}

/// Turns a game's insert of a [`Terrain`] on a cell into an edit of the map.
fn forward_to_map(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(index) = world.get_resource::<CellEntities>().filter(|index| !index.syncing) else {
        return;
    };
    let (Some(&cell), Some(&terrain)) = (world.get::<HexCoord>(entity), world.get(entity)) else {
        return;
    };
    let Some(at) = index.size.index(cell).filter(|_| index.get(cell) == Some(entity)) else {
        return;
    };
    let map = world.resource::<WorldMap>();
    let edit = map.paint([index.place_on(map, cell)], terrain);
    let outcome = world.resource_mut::<WorldMap>().apply(edit);
    let mut index = world.resource_mut::<CellEntities>();
    index.terrain[at] = terrain;
    if let Err(error) = outcome {
        warn!("{error}");
        // The next sync compares every cell, and so puts the component back.
        index.revision = Revision::default();
    }
}
