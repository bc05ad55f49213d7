//! Writes an SVG. The map is read a few rows at a time, and each pass is gathered until the end.

use std::collections::{HashMap, VecDeque};
use std::fmt;
use std::io::{self, Write};

use base64::{display::Base64Display, prelude::BASE64_STANDARD};
use quick_xml::escape::escape;

use super::plan::MILLIMETRES_PER_INCH;
use super::scene::{Pass, Scene};
use super::sprites::SvgSprites;
use crate::art::{self, Icon, Mark, Pixels, Segment, Shape};
use crate::grid::{HexCoord, Region, Vec2};
use crate::map::Colour;

/// A step reads about this many cells.
const STEP_CELLS: u32 = 2000;

#[derive(Default)]
pub(super) struct Svg {
    next_row: u32,
    /// The text of each pass, in pieces that are written out one a step.
    passes: Vec<VecDeque<Vec<u8>>>,
    definitions: Vec<u8>,
    icons: HashMap<Icon, usize>,
    sprites: SvgSprites,
}

impl Svg {
    pub fn progress(&self, scene: &Scene) -> f32 {
        self.next_row as f32 / (scene.map.size().rows() + 1) as f32
    }

    /// Returns whether the file is complete.
    pub fn step(&mut self, scene: &Scene, out: &mut dyn Write) -> io::Result<bool> {
        let size = scene.map.size();
        if self.next_row < size.rows() {
            if self.next_row == 0 {
                head(scene, out)?;
            }
            let first = HexCoord::new(0, self.next_row as i32);
            self.next_row = size.rows().min(self.next_row + STEP_CELLS.div_ceil(size.columns()));
            let last = HexCoord::new(size.columns() as i32 - 1, self.next_row as i32 - 1);
            self.gather(scene, Region { first, last })?;
            return Ok(false);
        }
        if let Some(pass) = scene.passes().iter().position(|&pass| pass == Pass::Sprites)
            && let Some(piece) = self.sprites.step(scene)?
        {
            self.passes[pass].push_back(piece);
            return Ok(false);
        }
        if !self.definitions.is_empty() {
            out.write_all(&std::mem::take(&mut self.definitions))?;
        }
        let mut pieces =
            self.passes.iter_mut().flat_map(|pass| std::iter::from_fn(|| pass.pop_front()));
        for piece in pieces.by_ref().take(16) {
            out.write_all(&piece)?;
        }
        let is_done = self.passes.iter().all(VecDeque::is_empty);
        if is_done {
            writeln!(out, "</svg>")?;
        }
        Ok(is_done)
    }

    fn gather(&mut self, scene: &Scene, region: Region) -> io::Result<()> {
        let (features, passes) = (scene.features(region), scene.passes());
        self.passes.resize(passes.len(), VecDeque::new());
        for (index, pass) in passes.into_iter().enumerate() {
            let mut piece = Vec::new();
            match pass {
                Pass::Ground => ground(scene, region, &mut piece)?,
                Pass::Sprites => self.sprites.gather(scene, region),
                Pass::Grid => self.marks(scene, &[scene.grid(region)], &mut piece)?,
                Pass::Features(layer) => self.marks(scene, features.marks(layer), &mut piece)?,
                Pass::Numbers => self.marks(scene, &scene.numbers(region), &mut piece)?,
                Pass::Labels => labels(scene, region, &mut piece)?,
            }
            self.passes[index].push_back(piece);
        }
        Ok(())
    }

    fn marks(&mut self, scene: &Scene, marks: &[Mark], out: &mut dyn Write) -> io::Result<()> {
        for mark in marks {
            match *mark {
                Mark::Shape(ref shape) => path(shape, out)?,
                Mark::Stamp { icon, at, scale } => {
                    let (id, at) = (self.define(scene, icon)?, Point(at));
                    let place = format_args!("translate({at}) scale({scale:.3})");
                    writeln!(out, r##"<use xlink:href="#i{id}" transform="{place}"/>"##)?;
                }
            }
        }
        Ok(())
    }

    /// An icon's number, which gets a definition the first time.
    fn define(&mut self, scene: &Scene, icon: Icon) -> io::Result<usize> {
        let fresh = self.icons.len();
        let id = *self.icons.entry(icon).or_insert(fresh);
        if id == fresh {
            writeln!(self.definitions, r#"<defs><g id="i{id}">"#)?;
            for shape in icon.shapes(scene.options.theme) {
                path(&shape, &mut self.definitions)?;
            }
            writeln!(self.definitions, "</g></defs>")?;
        }
        Ok(id)
    }
}

fn head(scene: &Scene, out: &mut dyn Write) -> io::Result<()> {
    let (plan, geometry) = (&scene.plan, scene.map.geometry());
    let [width, height] =
        [plan.width, plan.height].map(|pixels| f64::from(pixels) / plan.dpi * MILLIMETRES_PER_INCH);
    let corner = scene.bounds.min;
    let size = Vec2::new(plan.width as f32, plan.height as f32) / plan.zoom;
    writeln!(
        out,
        r#"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width:.4}mm" height="{height:.4}mm" viewBox="{} {} {} {}" stroke-linecap="round" stroke-linejoin="round">"#,
        corner.x, corner.y, size.x, size.y
    )?;
    writeln!(out, r#"<rect {} fill="{}"/>"#, frame(corner, size), scene.palette.background)?;
    let centre = geometry.centre(HexCoord::ORIGIN);
    let cell: Vec<_> =
        art::polygon(geometry.corners(HexCoord::ORIGIN).map(|at| at - centre)).collect();
    let overlap = art::icon_scale(geometry) * 1.5;
    writeln!(
        out,
        r#"<defs><path id="c" stroke-width="{overlap}" d="{}"/></defs>"#,
        Outline(&cell)
    )?;
    if let Some(nebula) = scene.nebula() {
        let border: Vec<_> = art::polygon(art::map_border(&scene.map)).collect();
        writeln!(out, r#"<clipPath id="map"><path d="{}"/></clipPath>"#, Outline(&border))?;
        writeln!(
            out,
            r#"<image {} preserveAspectRatio="none" clip-path="url(#map)" xlink:href="data:image/png;base64,{}"/>"#,
            frame(corner, scene.bounds.size()),
            Base64Display::new(&encode(&nebula)?, &BASE64_STANDARD)
        )?;
    }
    Ok(())
}

fn frame(corner: Vec2, size: Vec2) -> String {
    format!(r#"x="{}" y="{}" width="{}" height="{}""#, corner.x, corner.y, size.x, size.y)
}

pub(super) fn encode(image: &Pixels) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.width, image.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.write_header()?.write_image_data(&image.rgba)?;
    Ok(bytes)
}

fn ground(scene: &Scene, region: Region, out: &mut dyn Write) -> io::Result<()> {
    for (cell, colour) in region.cells().zip(scene.ground(region)) {
        let colour = if colour == Colour::CLEAR { scene.palette.background } else { colour };
        let Vec2 { x, y } = Point(scene.map.geometry().centre(cell)).rounded();
        write!(out, r##"<use xlink:href="#c" x="{x}" y="{y}" {}"##, Paint("fill", colour))?;
        // Opaque cells overlap a little, so that the page cannot show between them.
        if colour.a == u8::MAX {
            write!(out, " {}", Paint("stroke", colour))?;
        }
        writeln!(out, "/>")?;
    }
    Ok(())
}

fn labels(scene: &Scene, region: Region, out: &mut dyn Write) -> io::Result<()> {
    let (ink, paper) = (scene.palette.ink, scene.palette.paper);
    // XML cannot hold these characters in any form.
    let is_banned = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    for caption in art::captions(&scene.map, region) {
        writeln!(
            out,
            r#"<text x="{}" y="{}" font-family="Ubuntu, sans-serif" font-size="{}" text-anchor="middle" fill="{ink}" stroke="{paper}" stroke-width="{}" paint-order="stroke">{}</text>"#,
            caption.centre.x,
            caption.baseline(),
            caption.size,
            caption.halo(),
            escape(caption.text.replace(is_banned, " "))
        )?;
    }
    Ok(())
}

fn path(shape: &Shape, out: &mut dyn Write) -> io::Result<()> {
    let outline = Outline(&shape.outline);
    match shape.stroke {
        None => writeln!(out, r#"<path {} d="{outline}"/>"#, Paint("fill", shape.colour)),
        Some(width) => {
            let paint = Paint("stroke", shape.colour);
            writeln!(out, r#"<path fill="none" {paint} stroke-width="{width}" d="{outline}"/>"#)
        }
    }
}

/// A `fill` or `stroke` attribute. Opacity is apart, as older programs need it.
struct Paint(&'static str, Colour);

impl fmt::Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(name, colour) = *self;
        write!(f, r#"{name}="{}""#, colour.with_alpha(u8::MAX))?;
        if colour.a < u8::MAX {
            write!(f, r#" {name}-opacity="{:.3}""#, f32::from(colour.a) / 255.0)?;
        }
        Ok(())
    }
}

struct Point(Vec2);

impl Point {
    fn rounded(&self) -> Vec2 {
        (self.0 * 100.0).round() / 100.0
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Vec2 { x, y } = self.rounded();
        write!(f, "{x} {y}")
    }
}

struct Outline<'a>(&'a [Segment]);

impl fmt::Display for Outline<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|&segment| match segment {
            Segment::Move(to) => write!(f, "M{}", Point(to)),
            Segment::Line(to) => write!(f, "L{}", Point(to)),
            Segment::Quad(control, to) => write!(f, "Q{} {}", Point(control), Point(to)),
            Segment::Close => f.write_str("Z"),
        })
    }
}
