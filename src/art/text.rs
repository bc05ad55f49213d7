//! Text as outlines.

use std::sync::LazyLock;

use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{OutlineGlyphCollection, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider, charmap::Charmap, metrics::GlyphMetrics};

use super::{Icon, Mark, Segment, Shape};
use crate::grid::Vec2;
use crate::map::Colour;

/// The font size of a glyph at scale 1.
const EM: f32 = 20.0;
/// How far the baseline lies below the middle of a capital, as a share of the font size.
pub(super) const BASELINE: f32 = 0.35;

struct Font {
    characters: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
    outlines: OutlineGlyphCollection<'static>,
}

static FONT: LazyLock<Font> = LazyLock::new(|| {
    let font =
        FontRef::new(epaint_default_fonts::UBUNTU_LIGHT).expect("the built-in font is sound");
    Font {
        characters: font.charmap(),
        metrics: font.glyph_metrics(Size::new(EM), LocationRef::default()),
        outlines: font.outline_glyphs(),
    }
});

/// How much a glyph is thickened.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Weight {
    Light,
    Bold,
    Halo,
}

impl Weight {
    /// The width of the line around the outline, as a share of the font size.
    pub const fn stroke(self) -> f32 {
        match self {
            Self::Light => 0.0,
            Self::Bold => 0.05,
            Self::Halo => 0.3,
        }
    }
}

/// One letter, with its origin on the baseline at its left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Glyph {
    id: GlyphId,
    colour: Colour,
    weight: Weight,
}

impl Glyph {
    pub fn shapes(self) -> Vec<Shape> {
        let mut pen = Tracer(Vec::new());
        let drawn = FONT.outlines.get(self.id).map(|glyph| glyph.draw(Size::new(EM), &mut pen));
        if !matches!(drawn, Some(Ok(_))) || pen.0.is_empty() {
            return Vec::new();
        }
        let shape = |stroke| Shape { outline: pen.0.clone(), colour: self.colour, stroke };
        let edge = (self.weight != Weight::Light).then(|| shape(Some(self.weight.stroke() * EM)));
        [shape(None)].into_iter().chain(edge).collect()
    }
}

/// Collects an outline, turning y down.
struct Tracer(Vec<Segment>);

impl OutlinePen for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.push(Segment::Move(Vec2::new(x, -y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.push(Segment::Line(Vec2::new(x, -y)));
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.0.push(Segment::Quad(Vec2::new(control_x, -control_y), Vec2::new(x, -y)));
    }

    /// The font is TrueType, which has no cubic curves.
    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, x: f32, y: f32) {
        self.line_to(x, y);
    }

    fn close(&mut self) {
        self.0.push(Segment::Close);
    }
}

/// Each character's glyph, if it leaves a mark, and its width at scale 1.
fn glyphs(text: &str) -> impl Iterator<Item = (Option<GlyphId>, f32)> {
    text.chars().map(|character| {
        let is_blank = character.is_whitespace() || character.is_control();
        let id = FONT.characters.map(if is_blank { ' ' } else { character }).unwrap_or_default();
        // A little more room between letters makes up for their thickening.
        let width = FONT.metrics.advance_width(id).unwrap_or_default() + EM * 0.02;
        ((!is_blank).then_some(id), width)
    })
}

/// The width of one line of text at a font size.
pub fn text_width(text: &str, size: f32) -> f32 {
    glyphs(text).map(|(_, width)| width).sum::<f32>() * size / EM
}

/// One line of text at a font size, around a point.
pub fn text(text: &str, centre: Vec2, size: f32, colour: Colour) -> Vec<Mark> {
    stamps(text, centre, size, colour, Weight::Bold).collect()
}

pub(super) fn stamps(
    text: &str,
    centre: Vec2,
    size: f32,
    colour: Colour,
    weight: Weight,
) -> impl Iterator<Item = Mark> {
    let scale = size / EM;
    let mut next = centre + Vec2::new(-text_width(text, size) / 2.0, size * BASELINE);
    glyphs(text).filter_map(move |(id, width)| {
        let at = next;
        next.x += width * scale;
        Some(Mark::Stamp { icon: Icon::of_glyph(Glyph { id: id?, colour, weight }), at, scale })
    })
}
