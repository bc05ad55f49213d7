//! Shows a generated island. Drag to pan, turn the wheel to zoom, click to raise a mountain.

use bevy::prelude::*;
use hexfield::prelude::*;

fn main() {
    let island = Recipe { generator: Generator::Island, seed: 7, ..default() }.generate();
    App::new()
        .add_plugins((DefaultPlugins, ViewPlugin))
        .insert_resource(WorldMap::new(island))
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn(MapCamera))
        .add_systems(Update, raise_mountains.in_set(HexfieldSystems::Edit))
        .run();
}

fn raise_mountains(mut pointer: MessageReader<CellPointer>, mut map: ResMut<WorldMap>) -> Result {
    for message in pointer.read() {
        if let CellPointer::Click(cell) = *message {
            let edit = map.paint([cell], Terrain::MOUNTAIN);
            map.apply(edit)?;
        }
    }
    Ok(())
}
