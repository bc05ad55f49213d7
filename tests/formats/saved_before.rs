//! Files that a release wrote. They are never changed: each must open whole in every later one.

use hexfield::{
    formats::hexmap,
    grid::{HexCoord, Preset},
    map::NumberStyle,
};

#[test]
fn version_1_opens_whole() {
    let files = [include_str!("version_1/space.hexmap"), include_str!("version_1/tiles.hexmap")];
    let [space, tiles] = files.map(|text| hexmap::read(text).unwrap());
    assert_eq!([hexmap::write(&space), hexmap::write(&tiles)], files);

    assert_eq!(*space.geometry(), Preset::IsometricFlatHex.geometry());
    assert_eq!(space.labels()[&HexCoord::new(2, 2)], "Ψ-Станция <&>");
    assert_eq!(space.details().number(HexCoord::new(3, 4), NumberStyle::Wargame), "0303");
    assert_eq!((space.details().asteroids.all().len(), space.cost(HexCoord::new(0, 1))), (4, None));
    assert_eq!(tiles.cost(HexCoord::new(1, 0)), Some(4));
    assert_eq!(tiles.tiles_at(HexCoord::new(2, 1)).count(), 2);
}
