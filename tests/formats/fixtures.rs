//! Small Tiled maps and the files around them.

use std::io::{Cursor, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write};
use glam::UVec2;
use hexfield::{
    formats::{self, FileError, Memory, Opened},
    map::SheetImage,
};
use image::ImageFormat;

/// An opaque image in which no two pixels are alike. Red and green count columns and rows in fours.
pub fn sheet(width: u8, height: u8) -> Vec<u8> {
    let rgba =
        (0..height).flat_map(|y| (0..width).flat_map(move |x| [x * 4, y * 4, 128, 255])).collect();
    SheetImage::encode(UVec2::new(width.into(), height.into()), rgba).unwrap().png().to_vec()
}

/// A [`sheet`] in another kind of file.
pub fn sheet_as(format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let pixels = image::load_from_memory(&sheet(64, 48)).unwrap().into_rgb8();
    pixels.write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// Eight tiles of 16×24: plain, forest, a dearer forest, a wall, lava and mud.
pub const TSX: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset name="things" tilewidth="16" tileheight="24" tilecount="8" columns="4">
 <image source="img/sheet.png" width="64" height="48"/>
 <tile id="1" type="Forest"><animation><frame tileid="7" duration="9"/></animation></tile>
 <tile id="2"><properties>
  <property name="TERRAIN" value="forest"/><property name="Cost" type="int" value="5"/>
 </properties></tile>
 <tile id="3"><properties><property name="Blocked" type="bool" value="true"/></properties></tile>
 <tile id="4" class="Lava"><properties>
  <property name="cost">impassable</property><property name="height" value="2"/>
  <property name="cover" value="Opaque"/>
 </properties></tile>
 <tile id="5"><properties><property name="cost" value="3"/></properties></tile>
</tileset>"#;

pub const TSJ: &str = r#"{ "type": "tileset", "name": "things", "tilewidth": 16, "tileheight": 24,
  "image": "img\/sheet.png", "imagewidth": 64, "imageheight": 48, "tiles": [
  { "id": 1, "type": "Forest", "animation": [{ "tileid": 7, "duration": 9 }] },
  { "id": 2, "properties": [{ "name": "TERRAIN", "value": "forest" }, { "name": "Cost", "value": 5 }] },
  { "id": 3, "properties": [{ "name": "Blocked", "type": "bool", "value": true }] },
  { "id": 4, "class": "Lava", "properties": [{ "name": "cost", "value": "impassable" },
    { "name": "height", "value": 2 }, { "name": "cover", "value": "Opaque" }] },
  { "id": 5, "properties": [{ "name": "cost", "value": 3 }] }] }"#;

pub const TMX: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="hexagonal" width="4" height="2" tilewidth="16" tileheight="16" hexsidelength="8"
     staggeraxis="y" staggerindex="odd">
 <tileset firstgid="1" source="../art/things.tsx"/>
 <layer name="Floor"><data encoding="csv">1,2,3,4,
5,6,0,2147483649</data></layer>
 <group name="Above" opacity="0.5" offsetx="3" visible="0">
  <layer name="Trees" opacity="0.5" offsetx="1" offsety="-2"><data encoding="csv">2,1,0,0,0,0,0,0</data></layer>
  <imagelayer name="Sky"><image source="sky.png"/></imagelayer>
 </group>
 <objectgroup name="Places">
  <object name="Inn &amp; Ωmega" x="32" y="20"><point/></object>
  <object name="Mill" x="0" y="0" width="80" height="16"/>
  <object name="Moor" x="0" y="12"><polygon points="0,0 32,0 8,16"/></object>
 </objectgroup>
</map>"#;

/// The same map as [`TMX`].
pub const TMJ: &str = r#"{ "type": "map", "orientation": "hexagonal", "width": 4, "height": 2,
  "tilewidth": 16, "tileheight": 16, "hexsidelength": 8, "staggeraxis": "y", "staggerindex": "odd",
  "infinite": false, "tilesets": [{ "firstgid": 1, "source": "../art/things.tsj" }], "layers": [
  { "type": "tilelayer", "name": "Floor", "data": [1, 2, 3, 4, 5, 6, 0, 2147483649] },
  { "type": "group", "name": "Above", "opacity": 0.5, "offsetx": 3, "visible": false, "layers": [
    { "type": "tilelayer", "name": "Trees", "opacity": 0.5, "offsetx": 1, "offsety": -2,
      "encoding": "base64", "compression": "", "data": "AgAAAAEAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=" },
    { "type": "imagelayer", "name": "Sky", "image": "sky.png" }] },
  { "type": "objectgroup", "name": "Places", "objects": [
    { "name": "Inn & Ωmega", "x": 32, "y": 20, "point": true },
    { "name": "Mill", "x": 0, "y": 0, "width": 80, "height": 16 },
    { "name": "Moor", "x": 0, "y": 12,
      "polygon": [{ "x": 0, "y": 0 }, { "x": 32, "y": 0 }, { "x": 8, "y": 16 }] }] }] }"#;

pub fn art() -> Memory {
    let files = Memory::default().with("art/things.tsx", TSX).with("art/things.tsj", TSJ);
    files.with("art/img/sheet.png", sheet(64, 48))
}

/// Opens text as `maps/a.json`, beside the [`art`]. The text decides the syntax.
pub fn open(text: &str) -> Result<Opened, FileError> {
    formats::open("maps/a.json".as_ref(), &art().with("maps/a.json", text))
}

/// A map over the tiles of [`TSX`].
pub fn tmx(attributes: &str, body: &str) -> String {
    format!(r#"<map {attributes}><tileset firstgid="1" source="../art/things.tsx"/>{body}</map>"#)
}

pub fn csv_layer(numbers: impl IntoIterator<Item = u32>) -> String {
    let numbers: Vec<_> = numbers.into_iter().map(|number| number.to_string()).collect();
    format!(r#"<layer name="Floor"><data encoding="csv">{}</data></layer>"#, numbers.join(","))
}

/// A `data` element in base64.
pub fn packed(numbers: &[u32], compression: &str) -> String {
    let mut bytes: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
    let plain = std::mem::take(&mut bytes);
    match compression {
        "zlib" => {
            write::ZlibEncoder::new(&mut bytes, Compression::fast()).write_all(&plain).unwrap();
        }
        "gzip" => write::GzEncoder::new(&mut bytes, Compression::fast()).write_all(&plain).unwrap(),
        "zstd" => ruzstd::encoding::compress(
            &*plain,
            &mut bytes,
            ruzstd::encoding::CompressionLevel::Fastest,
        ),
        _ => bytes = plain,
    }
    let text = BASE64_STANDARD.encode(bytes);
    format!("<data encoding=\"base64\" compression=\"{compression}\">\n   {text}\n  </data>")
}
