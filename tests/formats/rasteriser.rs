//! Our pictures beside those of Tiled's own `tmxrasterizer`, which these tests need on the path.

use std::{fs, path::Path, process::Command};

use glam::{IVec2, UVec2};
use hexfield::{
    art::{Palette, Theme, sprites::Sprites},
    formats::{self, Disk, picture, tiled},
    map::{Colour, Map, SheetImage},
};

use crate::{fixtures, tiled_write::generated};

fn decode(png: Vec<u8>) -> SheetImage {
    SheetImage::decode(png, u64::MAX).unwrap()
}

/// Our picture of a map's tile layers, and where the box around its cells starts in it.
fn ours(map: &Map) -> (SheetImage, IVec2) {
    let options =
        picture::Options { grid_opacity: 0.0, labels: false, ..picture::Options::default() };
    let export = picture::Export::new(map.clone(), &options).unwrap();
    let corner = export.plan().origin - map.geometry().centre([0, 0].into()) + map.bounds().min;
    let mut png = Vec::new();
    export.write_all(&mut png).unwrap();
    (decode(png), corner.round().as_ivec2())
}

fn theirs(path: &Path, map: &Map) -> SheetImage {
    let output = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
    let mut command = Command::new("tmxrasterizer");
    for layer in &map.art().layers {
        command.arg("--show-layer").arg(&layer.name);
    }
    let run = command.env("QT_QPA_PLATFORM", "offscreen").args([path, output.path()]).output();
    assert!(run.expect("tmxrasterizer is installed").status.success(), "{}", path.display());
    decode(fs::read(output.path()).unwrap())
}

/// Tiled's picture, laid on ours.
struct Overlay {
    ours: SheetImage,
    theirs: SheetImage,
}

impl Overlay {
    /// Whether one of Tiled's pixels is also ours, `shift` away.
    fn agrees(&self, index: usize, shift: IVec2) -> bool {
        let page = Palette::of(Theme::Light).background;
        let [r, g, b, a] = self.theirs.pixels()[index];
        let wanted = page.mix(Colour { r, g, b, a: 255 }, f32::from(a) / 255.0).to_array();
        let (width, size) = (self.theirs.size().x, self.ours.size());
        let at =
            (UVec2::new(index as u32 % width, index as u32 / width).as_ivec2() + shift).as_uvec2();
        let found = if at.cmplt(size).all() {
            self.ours.pixels()[(at.y * size.x + at.x) as usize]
        } else {
            page.to_array()
        };
        found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) <= 12)
    }

    fn drawn(&self) -> impl Iterator<Item = usize> {
        (0..self.theirs.pixels().len()).filter(|&index| self.theirs.pixels()[index][3] > 0)
    }

    /// The pixels that differ, as a share of those that Tiled draws.
    fn difference(&self, shift: IVec2) -> f32 {
        let wrong = (0..self.theirs.pixels().len()).filter(|&index| !self.agrees(index, shift));
        wrong.count() as f32 / self.drawn().count() as f32
    }

    /// Tiled frames its picture by chunks and by layers that we leave out, so look for the match.
    fn best_shift(&self) -> IVec2 {
        let drawn: Vec<_> = self.drawn().collect();
        let probes: Vec<_> = (0..400).map(|probe| drawn[probe * 104_729 % drawn.len()]).collect();
        let (least, most) = (self.ours.size().as_ivec2() - self.theirs.size().as_ivec2(), 400);
        let range = |axis: usize| least[axis].min(0) - most..=least[axis].max(0) + most;
        let mut best = (40, IVec2::ZERO);
        for shift in range(1).flat_map(|y| range(0).map(move |x| IVec2::new(x, y))) {
            let misses =
                probes.iter().filter(|&&index| !self.agrees(index, shift)).take(best.0).count();
            if misses < best.0 {
                best = (misses, shift);
            }
        }
        best.1
    }
}

/// How much our picture of a finite map differs from Tiled's, with their cells lined up.
fn difference(path: &Path) -> f32 {
    let map = formats::open(path, &Disk).unwrap().map;
    let (ours, corner) = ours(&map);
    Overlay { ours, theirs: theirs(path, &map) }.difference(corner)
}

#[test]
#[ignore = "needs tmxrasterizer"]
fn tiled_draws_our_exports_as_we_do() {
    let folder = tempfile::tempdir().unwrap();
    for (index, map) in generated().enumerate() {
        let name = ["a.tmx", "a.tmj"][(index + index / 4) % 2];
        formats::write_all_atomically(folder.path(), &tiled::write(&map, name).unwrap().files)
            .unwrap();
        let share = difference(&folder.path().join(name));
        assert!(share < 0.001, "{:?} {:?}: {share}", map.details().provenance, map.geometry());
    }
}

#[test]
#[ignore = "needs tmxrasterizer"]
fn tiled_flips_and_turns_tiles_as_we_do() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.tmx");
    fs::write(folder.path().join("sheet.png"), fixtures::sheet(64, 48)).unwrap();
    let tileset = r#"<tileset firstgid="1" name="s" tilewidth="32" tileheight="48">
        <tileoffset x="3" y="-2"/><image source="sheet.png"/></tileset>"#;
    let orders = ["right-down", "right-up", "left-down", "left-up"]
        .map(|order| format!(r#""orthogonal" renderorder="{order}""#));
    let hexes = ["x", "y"].map(|axis| {
        ["odd", "even"].map(|index| {
            format!(r#""hexagonal" hexsidelength="8" staggeraxis="{axis}" staggerindex="{index}""#)
        })
    });
    for orientation in
        orders.iter().chain(hexes.as_flattened()).chain([&"\"isometric\"".to_owned()])
    {
        for rows in [3, 4] {
            let layer =
                fixtures::csv_layer((0..6 * rows).map(|cell| (cell % 16) << 28 | (1 + cell % 2)));
            let layer = layer.replace("<layer", &format!(r#"<layer width="6" height="{rows}""#));
            let size = format!(r#"width="6" height="{rows}" tilewidth="32" tileheight="32""#);
            fs::write(
                &path,
                format!("<map orientation={orientation} {size}>{tileset}{layer}</map>"),
            )
            .unwrap();
            // Tiled smooths the edges of turned tiles.
            let most = if orientation.contains("hex") { 0.03 } else { 0.001 };
            let share = difference(&path);
            assert!(share < most, "{orientation}, {rows} rows: {share}");
        }
    }
}

/// `HEXFIELD_TILED_SAMPLES` names a folder of maps with an `expected.tsv` of their figures.
#[test]
#[ignore = "needs tmxrasterizer and HEXFIELD_TILED_SAMPLES"]
fn real_maps_have_their_tiles_and_look_as_in_tiled() {
    let folder = std::env::var_os("HEXFIELD_TILED_SAMPLES").expect("HEXFIELD_TILED_SAMPLES is set");
    let table = fs::read_to_string(Path::new(&folder).join("expected.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split('\t').collect()).collect();
    assert!(rows.len() > 1);
    for row in &rows[1..] {
        let field = |name| row[rows[0].iter().position(|&heading| heading == name).unwrap()];
        let path = Path::new(&folder).join(field("file"));
        let map = formats::open(&path, &Disk).unwrap().map;
        assert_eq!(
            Sprites::new(&map).count(&map).to_string(),
            field("nonempty_tiles"),
            "{}",
            field("file")
        );
        assert_eq!(formats::hexmap::read(formats::hexmap::write(&map)).unwrap(), map);
        // Before version 1.9, Tiled rounded an odd side differently.
        if field("hex_side").parse::<u32>().is_ok_and(|side| side % 2 == 1) {
            continue;
        }
        let overlay = Overlay { ours: ours(&map).0, theirs: theirs(&path, &map) };
        let share = overlay.difference(overlay.best_shift());
        println!("{:.3}% {}", share * 100.0, field("file"));
        let is_turned = map
            .art()
            .layers
            .iter()
            .flat_map(|layer| layer.placed().unwrap())
            .any(|tile| tile.pose().turns > 0);
        assert!(share < if is_turned { 0.05 } else { 0.001 }, "{}: {share}", field("file"));
    }
}
