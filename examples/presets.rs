//! The seven presets side by side, each showing a small island in its own sprites.

use bevy::{asset::RenderAssetUsages, prelude::*};
use hexfield::{
    formats::{
        picture::{Export, Options},
        tileset,
    },
    grid::Preset,
    prelude::*,
};

const SLOT: Vec2 = Vec2::new(315.0, 340.0);

fn main() {
    App::new().add_plugins(DefaultPlugins).add_systems(Startup, show_presets).run();
}

/// An app has one live map, so these are exported pictures.
fn picture(preset: Preset) -> Result<Image> {
    let (size, geometry) = (GridSize::new(14, 14)?, preset.geometry());
    let mut map =
        Recipe { generator: Generator::Island, seed: 7, size, geometry, ..default() }.generate();
    map.apply(map.use_tileset(tileset::built_in(preset))?)?;
    let mut png = Vec::new();
    Export::new(map, &Options { grid_opacity: 0.0, ..default() })?.write_all(&mut png)?;
    Ok(Image::from_dynamic(image::load_from_memory(&png)?, true, RenderAssetUsages::default()))
}

fn show_presets(mut commands: Commands, mut images: ResMut<Assets<Image>>) -> Result {
    commands.spawn(Camera2d);
    for (index, preset) in (0..).zip(Preset::ALL) {
        let image = picture(preset)?;
        let scale = (SLOT * 0.96 / image.size_f32()).min_element();
        let slot = IVec2::new(index % 4, -(index / 4)).as_vec2() + Vec2::new(-1.5, 0.5);
        let place = Transform::from_translation((slot * SLOT).extend(0.0));
        commands
            .spawn((Sprite::from_image(images.add(image)), place.with_scale(Vec3::splat(scale))));
    }
    Ok(())
}
