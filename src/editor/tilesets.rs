//! Puts a tileset that the user chose on the open map.

use bevy::prelude::*;

use super::{
    EditorSystems, Notices,
    host::{Delivery, Purpose},
};
use crate::{ecs::WorldMap, formats::tileset};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, load.in_set(EditorSystems::Act));
}

fn load(
    mut deliveries: MessageReader<Delivery>,
    mut map: ResMut<WorldMap>,
    mut notices: ResMut<Notices>,
) {
    for delivery in deliveries.read() {
        if let Delivery::Source(Purpose::OpenTileset, picked) = delivery
            && let Some(set) =
                notices.check(tileset::open(&picked.path, &*picked.files, map.kinds()))
        {
            notices.check(map.use_tileset(set).and_then(|edit| map.apply(edit)));
        }
    }
}
