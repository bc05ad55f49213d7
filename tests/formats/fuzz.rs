//! Mutated files must be read or refused, never panic; and what is read must draw and save.
//!
//! `HEXFIELD_FUZZ_SECONDS` runs each test for that long, and `HEXFIELD_FUZZ_SEED` picks where to
//! start. Without them each tries over a thousand files.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    time::{Duration, Instant},
};

use hexfield::{
    art::sprites::{Atlas, Sprites},
    formats::{self, Memory, hexmap, tiled, tileset},
    grid::{Geometry, Preset},
    map::{Map, Terrain, TerrainKinds},
};
use image::ImageFormat;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    fixtures::{TMJ, TMX, TSJ, TSX, art, open, packed, sheet, sheet_as, tmx},
    hexmap::{SMALL, busy_map},
};

const QUICK_RUNS: u64 = 1500;
const NUMBERS: &str = "0 1 2 3 -1 0.5 7 64 255 256 2048 4096 4097 16384 65535 65536 1000000 \
    268435455 2147483647 -2147483648 4294967295 18446744073709551615 1e39 -1e9 1e-40 NaN inf";
const WORDS: &str = "x y even isometric staggered orthogonal hexagonal square odd-q corners lines \
    zlib zstd gzip base64 csv true false null empty ground forest group layer chunk tile data é";

/// The runs of digits or of letters in a file.
fn tokens(bytes: &[u8], is_part: fn(&u8) -> bool) -> Vec<std::ops::Range<usize>> {
    let mut end = 0;
    let runs = bytes.chunk_by(|a, b| is_part(a) == is_part(b)).map(|run| {
        end += run.len();
        end - run.len()..end
    });
    runs.filter(|run| is_part(&bytes[run.start])).collect()
}

fn mutate(bytes: &mut Vec<u8>, random: &mut Xoshiro256PlusPlus) {
    let mut below = |limit: usize| random.random_range(0..limit.max(1) as u32) as usize;
    let start = below(bytes.len());
    let span = start..bytes.len().min(start + below(60));
    match below(12) {
        0 if !bytes.is_empty() => bytes[start] = below(256) as u8,
        1 => drop(bytes.drain(span)),
        2 => {
            let (copy, to) = (bytes[span].to_vec(), below(bytes.len()));
            bytes.splice(to..to, copy);
        }
        3 => {
            let mut lines: Vec<_> = bytes.split(|&byte| byte == b'\n').collect();
            let (from, to) = (below(lines.len()), below(lines.len()));
            if from % 2 == 0 {
                lines.insert(to, lines[from]);
            } else {
                lines.remove(to);
            }
            *bytes = lines.join(&b'\n');
        }
        // Most changes keep the syntax, and so reach the checks behind it.
        kind => {
            let (is_part, choices): (fn(&u8) -> bool, _) = if kind < 6 {
                (u8::is_ascii_alphabetic, WORDS)
            } else {
                (u8::is_ascii_digit, NUMBERS)
            };
            let (found, choices) =
                (tokens(bytes, is_part), choices.split_whitespace().collect::<Vec<_>>());
            if let Some(token) = found.get(below(found.len())) {
                bytes.splice(token.clone(), choices[below(choices.len())].bytes());
            }
        }
    }
}

fn exercise(mut map: Map, thoroughly: bool) {
    let sprites = Sprites::new(&map);
    let corner = map.geometry().bounds(hexfield::grid::Region::around([0, 0].into(), 1));
    let shown = sprites.within(&map, corner);
    assert!(shown.is_sorted_by_key(|sprite| sprite.order));
    map.apply(map.paint([[0, 0].into()], Terrain::FOREST)).unwrap();
    if thoroughly {
        Atlas::new(&sprites).batches(&shown, corner);
        assert_eq!(hexmap::read(hexmap::write(&map)).unwrap(), map);
        if let Ok(written) = tiled::write(&map, "out.tmx") {
            let files = written
                .files
                .into_iter()
                .fold(Memory::default(), |all, file| all.with(file.name, file.bytes));
            assert_eq!(formats::open("out.tmx".as_ref(), &files).unwrap().map.cells(), map.cells());
        }
    }
}

/// Each seed is the file to open, the file to mutate, and that file's bytes.
fn fuzz(seeds: &[(&str, &str, Vec<u8>)]) {
    let setting = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    let first = setting("HEXFIELD_FUZZ_SEED").unwrap_or(0);
    let end =
        setting("HEXFIELD_FUZZ_SECONDS").map(|long| Instant::now() + Duration::from_secs(long));
    let around = art().with("maps/a.tmx", TMX).with("maps/a.tmj", TMJ);
    let (mut runs, mut read) = (0, 0);
    while end.map_or(runs < QUICK_RUNS, |end| Instant::now() < end) {
        let seed = first + runs;
        let (entry, path, mut bytes) = seeds[seed as usize % seeds.len()].clone();
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        (0..random.random_range(1..4_u32)).for_each(|_| mutate(&mut bytes, random));
        let files = around.clone().with(path, bytes.clone());
        let attempt = catch_unwind(AssertUnwindSafe(|| {
            let map = if entry.ends_with(tileset::EXTENSION) {
                let set = tileset::open(entry.as_ref(), &files, &TerrainKinds::default()).ok()?;
                let mut map = hexmap::read(SMALL).unwrap();
                map.apply(map.use_tileset(set).unwrap()).unwrap();
                map
            } else {
                formats::open(entry.as_ref(), &files).ok()?.map
            };
            let thoroughly = map.size().area() < 1000 && random.random_ratio(1, 16);
            exercise(map, thoroughly);
            Some(())
        }));
        let outcome = attempt.unwrap_or_else(|_| {
            panic!("seed {seed}, {path}:\n{}", String::from_utf8_lossy(&bytes))
        });
        (runs, read) = (runs + 1, read + u64::from(outcome.is_some()));
    }
    println!("{runs} files, of which {read} were read");
    assert!(read > runs / 30, "too few mutants get past the syntax");
}

#[test]
fn hexmap_and_tileset_readers() {
    let mut dressed = busy_map(4, Geometry::default(), 2);
    let description = r#"{ "format": "hexfield-tileset", "version": 1, "layout": "square",
        "cell_size": [8, 8], "image": "sheet.png", "offset": [0, -1],
        "terrain": [{ "name": "bog", "cost": 3, "height": 0, "cover": 1 }], "tiles": [
        { "terrain": "ground", "also": ["bog"], "region": [0, 0, 8, 8], "weight": 2 },
        { "terrain": "hill", "region": [8, 8, 8, 8], "layer": 1, "autotile": { "by": "corners", "columns": 4 } },
        { "terrain": "forest", "region": [0, 0, 8, 9], "offset": [1, 2], "autotile": { "by": "lines" } }] }"#;
    let name = "a.tileset.json";
    let set = tileset::open(name.as_ref(), &art().with(name, description), dressed.kinds());
    dressed.apply(dressed.use_tileset(set.unwrap()).unwrap()).unwrap();
    let mut built_in = hexmap::read(SMALL).unwrap();
    built_in.apply(built_in.use_tileset(tileset::built_in(Preset::Square)).unwrap()).unwrap();
    let maps = [dressed, built_in, open(TMX).unwrap().map].map(|map| hexmap::write(&map));
    let mut seeds = Vec::from(maps.map(|text| ("a.hexmap", "a.hexmap", text.into_bytes())));
    seeds.push((name, name, description.into()));
    fuzz(&seeds);
}

#[test]
fn tmx_reader() {
    let infinite =
        r#"orientation="staggered" infinite="1" tilewidth="16" tileheight="8" staggeraxis="x""#;
    let chunks = r#"
        <tileset firstgid="9" name="b" tilewidth="8" tileheight="8" margin="1" spacing="2">
        <tileoffset x="1" y="2"/><image source="sheet.png" trans="000080"/></tileset>
        <tileset firstgid="99"><tile id="3" x="1" width="5"><image source="sheet.png"/></tile></tileset>
        <layer offsetx="2"><data><chunk x="-2" y="4" width="2" height="1"><tile gid="9"/><tile gid="102"/></chunk>
        <chunk x="0" y="0" width="1" height="1"><tile gid="536870914"/></chunk></data></layer>
        <objectgroup><object name="a" gid="1" x="1" y="9" width="2" height="3" rotation="4"/></objectgroup>"#;
    let finite = r#"orientation="isometric" width="3" height="2" tilewidth="16" tileheight="8""#;
    let layers = ["zlib", "gzip", "zstd"]
        .map(|way| format!("<layer>{}</layer>", packed(&[1, 2, 3, 0, 5, 6], way)));
    let map = "maps/a.tmx";
    fuzz(&[
        (map, map, TMX.into()),
        (map, map, tmx(infinite, chunks).into()),
        (map, map, tmx(finite, &layers.join("\n")).into()),
        (map, "art/things.tsx", TSX.into()),
        (map, "art/img/sheet.png", sheet(64, 48)),
        (map, "art/img/sheet.png", sheet_as(ImageFormat::Jpeg)),
        (map, "art/img/sheet.png", sheet_as(ImageFormat::Gif)),
        (map, "art/img/sheet.png", sheet_as(ImageFormat::Bmp)),
    ]);
}

#[test]
fn tmj_reader() {
    let infinite = r#"{ "orientation": "isometric", "infinite": true, "tilewidth": 16, "tileheight": 8,
        "tilesets": [{ "firstgid": 1, "tiles": [{ "id": 0, "image": "sheet.png", "y": 2, "height": 9 }] },
        { "firstgid": 2, "image": "gone.png", "imagewidth": 9, "imageheight": 9, "tilewidth": 3, "tileheight": 3 }],
        "layers": [{ "type": "tilelayer", "chunks": [
        { "x": -1, "y": 2, "width": 2, "height": 2, "data": [1, 0, 3221225473, 4] },
        { "x": 4, "y": 2, "width": 1, "height": 1, "data": [1] }] }] }"#;
    let map = "maps/a.tmj";
    let written =
        tiled::write(&busy_map(9, Geometry::default(), 1), map).unwrap().files.swap_remove(0);
    fuzz(&[
        (map, map, TMJ.into()),
        (map, map, infinite.into()),
        (map, map, written.bytes),
        (map, "art/things.tsj", TSJ.into()),
    ]);
}
