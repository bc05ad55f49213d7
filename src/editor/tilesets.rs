//! Puts a tileset that the user chose on the open map.

use bevy::prelude::*;

use super::{
    Document, EditorSystems, Notices,
    host::{Delivery, Host, Picked, Purpose},
};
use crate::{
    ecs::{Mode, WorldMap},
    formats::{Watched, tileset},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, load.in_set(EditorSystems::Act));
}

fn load(
    mut deliveries: MessageReader<Delivery>,
    mut map: ResMut<WorldMap>,
    mut notices: ResMut<Notices>,
    mut host: ResMut<Host>,
    mut document: ResMut<Document>,
    mode: Res<State<Mode>>,
) {
    for delivery in deliveries.read() {
        match delivery {
            Delivery::Source(Purpose::OpenTileset, Picked { path, files }) => {
                let (path, files, kinds) = (path.clone(), files.clone(), map.kinds().clone());
                host.spawn("Opening", async move {
                    let files = Watched::new(&*files);
                    match tileset::open(&path, &files, &kinds) {
                        Ok(set) => Delivery::Tileset(set, files.paths()),
                        Err(error) => Delivery::Failed(error.to_string()),
                    }
                });
            }
            Delivery::Tileset(..) if *mode.get() == Mode::Play => {
                notices.fail("Leave the battle before you change the tileset.");
            }
            Delivery::Tileset(set, originals) => {
                document.originals.extend_from_slice(originals);
                let before = map.layout();
                notices.check(map.use_tileset(set.clone()).and_then(|edit| map.apply(edit)));
                if map.layout() != before {
                    let layout = map.layout();
                    notices.confirm(format!(
                        "The layout is now {layout}, as the tileset needs. Undo goes back."
                    ));
                }
            }
            _ => {}
        }
    }
}
