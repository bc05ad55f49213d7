//! Fog of war from any entities that watch.

use bevy::{
    ecs::component::{Immutable, StorageType},
    prelude::*,
};

use crate::{
    ecs::{HexfieldSystems, MapPlugin, WorldMap, require, was_built},
    rules::{Fog, Watcher},
};

/// Keeps [`FogOfWar`] true to the map and the [`Watcher`] components. Only a watcher that has moved,
/// or whose ground has changed, looks again.
#[derive(Debug, Default)]
pub struct FogPlugin;

impl Plugin for FogPlugin {
    fn build(&self, app: &mut App) {
        if was_built::<Self>(app) {
            return;
        }
        require::<MapPlugin>(app);
        app.init_resource::<FogOfWar>()
            .add_observer(post)
            .add_observer(dismiss)
            .add_systems(Update, look.in_set(HexfieldSystems::Rules));
    }
}

/// Insert it again to move it.
impl Component for Watcher {
    const STORAGE_TYPE: StorageType = StorageType::Table;
    type Mutability = Immutable;
}

/// What each team's [`Watcher`]s see and have seen. A battle keeps a fog of its own.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct FogOfWar(Fog<Entity>);

fn post(inserted: On<Insert, Watcher>, watchers: Query<&Watcher>, mut fog: ResMut<FogOfWar>) {
    if let Ok(&watcher) = watchers.get(inserted.entity)
        && let Err(error) = fog.set(inserted.entity, watcher)
    {
        warn!("{error}");
        fog.remove(inserted.entity);
    }
}

fn dismiss(removed: On<Remove, Watcher>, mut fog: ResMut<FogOfWar>) {
    fog.remove(removed.entity);
}

fn look(mut fog: ResMut<FogOfWar>, map: Res<WorldMap>) {
    // A run condition would take this system's own write for a change, on every frame.
    if fog.is_changed() || map.is_changed() {
        fog.update(&map);
    }
}
