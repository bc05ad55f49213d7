//! Opening a 1000×1000 Tiled map beside the `tiled` crate, and saving and opening a `.hexmap`.
//!
//! `cargo bench --no-default-features --features peers --bench formats`

use std::{
    error::Error,
    fs,
    hint::black_box,
    io::Write,
    path::Path,
    time::{Duration, Instant},
};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write};
use hexfield::{
    formats::{self, Disk, hexmap, tileset},
    generate::{Generator, Recipe},
    grid::{GridSize, Preset},
    map::Map,
};

const SIDE: u32 = 1000;
const ROUNDS: usize = 15;

/// The best time of each contender, in milliseconds. They take turns, so a busy spell hits all.
fn race<const N: usize>(contenders: [&dyn Fn(); N]) -> [f64; N] {
    let mut best = [Duration::MAX; N];
    for _ in 0..ROUNDS {
        for (contender, best) in contenders.iter().zip(&mut best) {
            let start = Instant::now();
            contender();
            *best = start.elapsed().min(*best);
        }
    }
    best.map(|time| time.as_secs_f64() * 1000.0)
}

/// A layer's `data` element in one of Tiled's encodings.
fn data(numbers: &[u32], encoding: &str) -> Result<String, Box<dyn Error>> {
    let plain: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match encoding {
        "csv" => {
            let row = |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
            let rows = numbers.chunks(SIDE as usize).map(row).collect::<Vec<_>>().join(",\n");
            return Ok(format!("<data encoding=\"csv\">\n{rows}\n</data>"));
        }
        "base64" => {
            return Ok(format!(
                "<data encoding=\"base64\">{}</data>",
                BASE64_STANDARD.encode(plain)
            ));
        }
        "zlib" => write::ZlibEncoder::new(&mut packed, Compression::default()).write_all(&plain)?,
        _ => write::GzEncoder::new(&mut packed, Compression::default()).write_all(&plain)?,
    }
    let text = BASE64_STANDARD.encode(packed);
    Ok(format!("<data encoding=\"base64\" compression=\"{encoding}\">{text}</data>"))
}

fn tmx(folder: &Path, island: &Map) -> Result<(), Box<dyn Error>> {
    let sheet = tileset::built_in(Preset::Square).sheets[0].image.clone().ok_or("no sheet")?;
    fs::write(folder.join("sheet.png"), sheet.png())?;
    // Four variants of each terrain, as a map drawn by hand would have.
    let number = |(index, cell): (u32, &hexfield::map::Cell)| {
        cell.terrain.index() as u32 * 4
            + (index.wrapping_mul(index).wrapping_mul(0x9e37_79b1) >> 30)
            + 1
    };
    let numbers: Vec<_> = (0..).zip(island.cells()).map(number).collect();
    println!("Opening a TMX   hexfield ms   tiled ms   times as fast");
    for encoding in ["csv", "base64", "zlib", "gzip"] {
        let path = folder.join("map.tmx");
        let (data, size) = (data(&numbers, encoding)?, sheet.size());
        let text = format!(
            r#"<map version="1.8" orientation="hexagonal" width="{SIDE}" height="{SIDE}" tilewidth="32" tileheight="32" hexsidelength="16" staggeraxis="y" staggerindex="odd">
<tileset firstgid="1" name="a" tilewidth="32" tileheight="32" tilecount="64" columns="8"><image source="sheet.png" width="{}" height="{}"/></tileset>
<layer id="1" name="a" width="{SIDE}" height="{SIDE}">{data}</layer></map>"#,
            size.x, size.y
        );
        fs::write(&path, text)?;
        let [ours, theirs] = race([
            &|| drop(black_box(formats::open(&path, &Disk).expect("our reader takes it"))),
            &|| drop(black_box(tiled::Loader::new().load_tmx_map(&path).expect("theirs takes it"))),
        ]);
        println!("{encoding:13} {ours:13.1} {theirs:10.1} {:15.1}", theirs / ours);
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let size = GridSize::new(SIDE, SIDE)?;
    let generate = |generator| Recipe { generator, size, ..Recipe::default() }.generate();
    let island = generate(Generator::Island);
    tmx(folder.path(), &island)?;

    println!("\n.hexmap             save ms    open ms              kB");
    let tiles = formats::open(&folder.path().join("map.tmx"), &Disk)?.map;
    let path = folder.path().join("map.hexmap");
    for (name, map) in
        [("island", island), ("space", generate(Generator::Space)), ("tile layer", tiles)]
    {
        let [save, open] = race([
            &|| formats::write_atomically(&path, hexmap::write(&map)).expect("it saves"),
            &|| drop(black_box(formats::open(&path, &Disk).expect("it opens"))),
        ]);
        println!("{name:13} {save:13.1} {open:10.1} {:15}", fs::metadata(&path)?.len() / 1000);
    }
    Ok(())
}
