//! Vector drawings over the map: markers, lines, units.

use std::f32::consts::TAU;

use bevy::{camera::visibility::NoFrustumCulling, prelude::*};

use super::{
    MapStyle, Viewport, depth,
    mesher::{Frame, Mesher},
};
use crate::{
    art::{self, Mark, Segment, Shape},
    ecs::HexfieldSystems,
    map::Colour,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_figures.in_set(HexfieldSystems::Draw));
}

/// A drawing in map pixels, y down, measured from its entity's `Transform`. Later marks cover
/// earlier ones. It is tessellated when it changes, so move it by the transform.
///
/// ```
/// use hexfield::{grid::Vec2, map::Colour, view::Figure};
///
/// let mut token = Figure::default();
/// token.disc(Vec2::ZERO, 20.0, Colour::hex(0x2f_6f_de)).text("A", Vec2::ZERO, 24.0, Colour::WHITE);
/// ```
#[derive(Component, Debug, Clone, Default)]
#[require(Transform::from_xyz(0.0, 0.0, depth::MARKERS), Visibility, NoFrustumCulling)]
pub struct Figure {
    /// What is drawn.
    pub marks: Vec<Mark>,
}

impl Figure {
    fn add(&mut self, outline: Vec<Segment>, colour: Colour, stroke: Option<f32>) -> &mut Self {
        self.marks.push(Mark::Shape(Shape { outline, colour, stroke }));
        self
    }

    /// Adds a filled polygon.
    pub fn polygon(
        &mut self,
        corners: impl IntoIterator<Item = Vec2>,
        colour: Colour,
    ) -> &mut Self {
        self.add(through(corners).chain([Segment::Close]).collect(), colour, None)
    }

    /// Adds the outline of a polygon.
    pub fn outline(
        &mut self,
        corners: impl IntoIterator<Item = Vec2>,
        width: f32,
        colour: Colour,
    ) -> &mut Self {
        self.add(through(corners).chain([Segment::Close]).collect(), colour, Some(width))
    }

    /// Adds a line through some points, with round ends.
    pub fn line(
        &mut self,
        points: impl IntoIterator<Item = Vec2>,
        width: f32,
        colour: Colour,
    ) -> &mut Self {
        self.add(through(points).collect(), colour, Some(width))
    }

    /// Adds a dashed straight line.
    pub fn dashes(&mut self, from: Vec2, to: Vec2, width: f32, colour: Colour) -> &mut Self {
        let count = (from.distance(to) / (width * 4.0)).ceil().clamp(1.0, 20_000.0);
        let at = |dash: f32| from.lerp(to, dash / (count - 0.5));
        let dashes = (0..count as u32).map(|dash| dash as f32);
        let outline = dashes.flat_map(|dash| through([at(dash), at(dash + 0.5)]));
        self.add(outline.collect(), colour, Some(width))
    }

    /// Adds a filled circle.
    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Colour) -> &mut Self {
        const ARCS: u8 = 8;
        let arc = TAU / f32::from(ARCS);
        let at = |arcs: f32, radius: f32| centre + Vec2::from_angle(arcs * arc) * radius;
        let bulge = radius / (arc / 2.0).cos();
        let arcs = (0..ARCS)
            .map(f32::from)
            .map(|n| Segment::Quad(at(n + 0.5, bulge), at(n + 1.0, radius)));
        let outline =
            [Segment::Move(at(0.0, radius))].into_iter().chain(arcs).chain([Segment::Close]);
        self.add(outline.collect(), colour, None)
    }

    /// Adds text, centred on a point.
    pub fn text(&mut self, text: &str, centre: Vec2, size: f32, colour: Colour) -> &mut Self {
        self.marks.extend(art::text(text, centre, size, colour));
        self
    }

    /// Adds text on a rounded plate.
    pub fn badge(
        &mut self,
        text: &str,
        centre: Vec2,
        size: f32,
        ink: Colour,
        plate: Colour,
    ) -> &mut Self {
        let half = Vec2::X * (art::text_width(text, size) / 2.0 - size * 0.3).max(0.01);
        self.line([centre - half, centre + half], size * 1.6, plate).text(text, centre, size, ink)
    }
}

fn through(points: impl IntoIterator<Item = Vec2>) -> impl Iterator<Item = Segment> {
    let points = points.into_iter().enumerate();
    points.map(|(index, at)| if index == 0 { Segment::Move(at) } else { Segment::Line(at) })
}

fn draw_figures(
    mut commands: Commands,
    figures: Query<(Entity, Ref<Figure>)>,
    mut mesher: Mesher,
    mut last_tolerance: Local<f32>,
    viewport: Res<Viewport>,
    style: Res<MapStyle>,
) {
    let tolerance = viewport.curve_tolerance() / 2.0;
    let rezoomed =
        std::mem::replace(&mut *last_tolerance, tolerance).to_bits() != tolerance.to_bits();
    for (entity, figure) in &figures {
        if figure.is_changed() || rezoomed || style.is_changed() {
            let mut entity = commands.entity(entity);
            match mesher.mesh(&figure.marks, Frame { origin: Vec2::ZERO, tolerance }) {
                Some(mesh) => entity.try_insert(mesh),
                None => entity.try_remove::<Mesh2d>(),
            };
        }
    }
}
