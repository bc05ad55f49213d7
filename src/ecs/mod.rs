//! Cells as entities, and the systems that need no window.
//!
//! [`WorldMap`] is the one source of truth. Every cell is also an entity with a
//! [`HexCoord`](crate::grid::HexCoord), a [`Terrain`](crate::map::Terrain) and a [`Visibility`],
//! which games query and add their own components to.
//!
//! ```
//! use bevy::prelude::*;
//! use hexfield::prelude::*;
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, EnginePlugins));
//! app.world_mut().write_message(Generate::new(Recipe::default()));
//! app.update();
//!
//! let mut cells = app.world_mut().query::<(&HexCoord, &Terrain)>();
//! assert_eq!(cells.iter(app.world()).count(), 40 * 30);
//! ```

mod cells;
mod generation;
mod modes;
mod one_thread;
mod paths;
mod pointer;
mod sight;
mod world_map;

use std::{any::TypeId, collections::HashSet};

use bevy::{app::PluginGroupBuilder, prelude::*};

pub use cells::{CellEntities, Visibility};
pub use generation::{Generate, Generated, Generation, GenerationPlugin};
pub use modes::{Measurement, Mode, ModesPlugin, Selection};
pub use one_thread::OneThreadPlugin;
pub use paths::{Ends, PathAnswer, PathQuery, PathsPlugin};
pub use pointer::CellPointer;
pub use sight::{FieldOfView, Lookout, SightPlugin};
pub use world_map::WorldMap;

/// The stages of a frame, in order, in [`Update`].
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum HexfieldSystems {
    /// Mouse, touch and keys become camera moves and [`CellPointer`] messages.
    Input,
    /// Clicks and commands take effect. A game that edits the map here sees the result this frame.
    Edit,
    /// Maps that were asked for are generated.
    Generate,
    /// The cell entities catch up with the map.
    Sync,
    /// Sight, paths and fog catch up.
    Rules,
    /// Results become tints and figures.
    Present,
    /// Meshes and textures catch up.
    Draw,
}

/// The map and its cell entities. Every other plugin adds it if it is missing.
#[derive(Debug, Default)]
pub struct MapPlugin;

impl Plugin for MapPlugin {
    fn build(&self, app: &mut App) {
        use HexfieldSystems::{Draw, Edit, Generate, Input, Present, Rules, Sync};
        if was_built::<Self>(app) {
            return;
        }
        app.configure_sets(Update, (Input, Edit, Generate, Sync, Rules, Present, Draw).chain())
            .init_resource::<WorldMap>()
            .add_message::<CellPointer>()
            .add_plugins(cells::plugin);
    }
}

/// Builds a plugin that another depends on. It is not registered, so an app may still add it.
pub(crate) fn require<P: Plugin + Default>(app: &mut App) {
    P::default().build(app);
}

/// Whether `P` has been built before; from now on it has. Each of our plugins starts by asking.
pub(crate) fn was_built<P: Plugin>(app: &mut App) -> bool {
    #[derive(Resource, Default)]
    struct Built(HashSet<TypeId>);

    !app.world_mut().get_resource_or_init::<Built>().0.insert(TypeId::of::<P>())
}

/// The map, generation, sight and paths: the engine without drawing.
#[derive(Debug, Default)]
pub struct EnginePlugins;

impl PluginGroup for EnginePlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>().add(GenerationPlugin).add(SightPlugin).add(PathsPlugin)
    }
}
