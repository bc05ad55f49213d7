//! What Tiled's tiles say about terrain.

use hexfield::{
    formats::{self, Memory, hexmap, tiled},
    map::{Cover, Map},
};

use crate::fixtures::{csv_layer, open};

/// A row of three cells. Each tile is its class, then any properties, as in `water cost=3`.
fn row(tiles: &[&str], layers: &[[u32; 3]]) -> Map {
    let tile = |(id, words): (usize, &&str)| {
        let (class, rules) = words.split_once(' ').unwrap_or((words, ""));
        let rules = rules.split(' ').filter_map(|rule| rule.split_once('='));
        let rules =
            rules.map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
        let rules: String = rules.collect();
        format!(r#"<tile id="{id}" class="{class}"><properties>{rules}</properties></tile>"#)
    };
    let tiles: String = tiles.iter().enumerate().map(tile).collect();
    let layers: String = layers.iter().copied().map(csv_layer).collect();
    let text = format!(
        r#"<map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16">
        <image source="../art/img/sheet.png"/>{tiles}</tileset>{layers}</map>"#
    );
    open(&text).unwrap().map
}

fn rules(map: &Map) -> Vec<(Option<u8>, Cover)> {
    map.size().cells().map(|cell| (map.cost(cell), map.kind(cell).unwrap().cover)).collect()
}

#[test]
fn one_tiles_rules_do_not_reach_another() {
    let (ford, reeds) = ((Some(3), Cover::NONE), (None, Cover::Height(1)));
    let map = row(&["water cost=3", "water cover=1"], &[[1, 2, 2]]);
    assert_eq!(rules(&map), [ford, reeds, reeds]);
    let map = row(&["water cover=1", "water cost=3"], &[[2, 1, 1]]);
    assert_eq!(rules(&map), [ford, reeds, reeds]);
}

#[test]
fn rules_with_no_terrain_change_those_of_the_terrain_below() {
    let map = row(&["water", "forest", " cover=2", " cost=1"], &[[1, 1, 2], [3, 4, 3]]);
    let expected = [(None, Cover::Height(2)), (Some(1), Cover::NONE), (Some(2), Cover::Height(2))];
    assert_eq!(rules(&map), expected);
    assert_eq!(hexmap::read(hexmap::write(&map)).unwrap(), map);

    let written = tiled::write(&map, "a.tmx").unwrap().files.into_iter();
    let files = written.fold(Memory::default(), |files, file| files.with(file.name, file.bytes));
    assert_eq!(rules(&formats::open("a.tmx".as_ref(), &files).unwrap().map), expected);
}
