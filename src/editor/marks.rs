//! What each mode draws on the map: highlights, sight tints, markers and lines.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Brush, status};
use crate::{
    ecs::{
        FieldOfView, HexfieldSystems, Lookout, Measurement, Mode, PathAnswer, PathQuery, Selection,
        WorldMap,
    },
    grid::{Geometry, HexCoord},
    map::{Colour, Map, Revision},
    rules::{self, Sight},
    view::{Figure, Pointer, TintLayer, Viewport, depth},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(
        Update,
        (
            tint_sight.run_if(resource_changed::<FieldOfView>.or_else(state_changed::<Mode>)),
            mark_path,
            mark_mode,
        )
            .chain()
            .in_set(HexfieldSystems::Present),
    );
}

const SEEN: Colour = Colour::hex(0x22_c5_5e).with_alpha(72);
const HIDDEN: Colour = Colour::hex(0xe0_2f_2f).with_alpha(72);
const ON_PATH: Colour = Colour::hex(0xff_d8_4a).with_alpha(150);
const CHOSEN: Colour = Colour::hex(0xff_ff_ff).with_alpha(90);
const GREEN: Colour = Colour::hex(0x1a_9e_4b);
const RED: Colour = Colour::hex(0xd9_2d_2d);
const BLUE: Colour = Colour::hex(0x25_63_eb);
const AMBER: Colour = Colour::hex(0xf5_9e_0b);
const DARK: Colour = Colour::hex(0x1c_20_28);

/// Markers never shrink below this many logical pixels across a cell.
const LEAST_PIXELS: f32 = 34.0;

#[derive(Component)]
enum SightTint {
    Seen,
    Hidden,
}

#[derive(Component)]
struct PathMarks;

#[derive(Component)]
struct ModeMarks;

fn spawn(mut commands: Commands) {
    commands.spawn((SightTint::Seen, TintLayer::default()));
    commands.spawn((SightTint::Hidden, TintLayer::default().hatched()));
    let at = |z| Transform::from_xyz(0.0, 0.0, z);
    commands.spawn((PathMarks, TintLayer::default(), at(depth::HIGHLIGHTS)));
    commands.spawn((PathMarks, Figure::default(), at(depth::MARKERS)));
    commands.spawn((ModeMarks, TintLayer::default(), at(depth::HIGHLIGHTS + 1.0)));
    commands.spawn((ModeMarks, Figure::default(), at(depth::MARKERS + 1.0)));
}

fn tint_sight(
    mut layers: Query<(&SightTint, &mut TintLayer)>,
    view: Res<FieldOfView>,
    mode: Res<State<Mode>>,
) {
    for (tint, mut layer) in &mut layers {
        match (mode.get(), tint) {
            (Mode::Play, _) => layer.clear(),
            (_, SightTint::Seen) => layer.show(view.seen.iter().copied(), SEEN),
            (_, SightTint::Hidden) => layer.show(view.hidden.iter().copied(), HIDDEN),
        }
    }
}

/// Draws markers at a size that stays legible when the map is far away.
struct Pen {
    figure: Figure,
    geometry: Geometry,
    unit: f32,
}

impl Pen {
    fn new(map: &Map, viewport: &Viewport) -> Self {
        let unit = map.geometry().cell_span().max(LEAST_PIXELS / viewport.zoom);
        Self { figure: Figure::default(), geometry: *map.geometry(), unit }
    }

    fn disc(&mut self, cell: HexCoord, colour: Colour, letter: &str) {
        let (at, unit) = (self.geometry.centre(cell), self.unit);
        self.figure
            .disc(at + Vec2::Y * unit * 0.04, unit * 0.38, Colour::BLACK.with_alpha(70))
            .disc(at, unit * 0.36, Colour::WHITE)
            .disc(at, unit * 0.31, colour)
            .text(letter, at, unit * 0.42, Colour::WHITE);
    }

    fn ring(&mut self, cell: HexCoord, colour: Colour) {
        let corners = self.geometry.corners(cell);
        self.figure.outline(corners.clone(), self.unit * 0.11, DARK.with_alpha(200)).outline(
            corners,
            self.unit * 0.06,
            colour,
        );
    }

    fn dashes(&mut self, from: HexCoord, to: HexCoord) {
        let (from, to) = (self.geometry.centre(from), self.geometry.centre(to));
        self.figure.line([from, to], self.unit * 0.13, Colour::WHITE.with_alpha(190)).dashes(
            from,
            to,
            self.unit * 0.07,
            DARK,
        );
    }

    fn badge(&mut self, at: Vec2, text: &str) {
        self.figure.badge(text, at, self.unit * 0.4, Colour::WHITE, DARK);
    }
}

fn mark_path(
    mut tint: Single<&mut TintLayer, With<PathMarks>>,
    mut figure: Single<&mut Figure, With<PathMarks>>,
    mut last_unit: Local<u32>,
    query: Res<PathQuery>,
    answer: Res<PathAnswer>,
    mode: Res<State<Mode>>,
    map: Res<WorldMap>,
    viewport: Res<Viewport>,
) {
    let mut pen = Pen::new(&map, &viewport);
    let resized = std::mem::replace(&mut *last_unit, pen.unit.to_bits()) != pen.unit.to_bits();
    if !(resized || answer.is_changed() || mode.is_changed()) {
        return;
    }
    tint.clear();
    if *mode.get() != Mode::Play {
        let found = answer.0.as_ref().and_then(|answer| answer.as_ref().ok());
        if let Some(path) = found {
            tint.show(path.cells.iter().copied(), ON_PATH);
            let points = path.cells.iter().map(|&cell| map.geometry().centre(cell));
            pen.figure.line(points.clone(), pen.unit * 0.2, Colour::WHITE);
            pen.figure.line(points, pen.unit * 0.12, AMBER);
        }
        if let Some(start) = query.ends.from {
            pen.disc(start, GREEN, "S");
        }
        if let Some(end) = query.ends.to {
            pen.disc(end, RED, "E");
            let text = found.map_or("No path".into(), |path| format!("Cost {}", path.cost));
            pen.badge(map.geometry().centre(end) - Vec2::Y * pen.unit * 0.8, &text);
        }
    }
    **figure = pen.figure;
}

/// What the modes other than Path have placed.
#[derive(SystemParam)]
struct Placed<'w> {
    mode: Res<'w, State<Mode>>,
    selection: Res<'w, Selection>,
    measurement: Res<'w, Measurement>,
    lookout: Res<'w, Lookout>,
    brush: Res<'w, Brush>,
}

impl Placed<'_> {
    fn is_changed(&self) -> bool {
        self.mode.is_changed()
            || self.selection.is_changed()
            || self.measurement.is_changed()
            || self.lookout.is_changed()
            || self.brush.is_changed()
    }
}

fn mark_mode(
    mut tint: Single<&mut TintLayer, With<ModeMarks>>,
    mut figure: Single<&mut Figure, With<ModeMarks>>,
    mut last: Local<(Option<HexCoord>, u32, Revision)>,
    placed: Placed,
    pointer: Res<Pointer>,
    map: Res<WorldMap>,
    viewport: Res<Viewport>,
) {
    let (mut pen, hovered) = (Pen::new(&map, &viewport), pointer.cell());
    let hovered = hovered.filter(|&cell| map.size().contains(cell));
    let now = (hovered, pen.unit.to_bits(), map.revision());
    if std::mem::replace(&mut *last, now) == now && !placed.is_changed() {
        return;
    }
    tint.clear();
    let mode = *placed.mode.get();
    if let Some(cell) = hovered.filter(|_| !matches!(mode, Mode::Play | Mode::Terrain)) {
        let footprint = placed.brush.footprint(&map, cell, cell);
        let cells = if mode == Mode::Paint { footprint } else { vec![cell] };
        let edges = cells.iter().flat_map(|&cell| map.geometry().edges(cell));
        for edge in edges.filter(|edge| cells.binary_search(&edge.neighbour).is_err()) {
            pen.figure.line([edge.from, edge.to], 2.0 / viewport.zoom, Colour::WHITE);
        }
    }
    match (mode, placed.selection.0, placed.measurement.0.from) {
        (Mode::View, Some(cell), _) => {
            tint.set(cell, CHOSEN);
            pen.ring(cell, AMBER);
        }
        (Mode::Measure, _, Some(from)) => {
            let to = placed.measurement.0.to;
            if let Some(end) = to.or(hovered).filter(|&end| end != from) {
                tint.show(map.brush(from, end, 0), CHOSEN);
                pen.dashes(from, end);
                let middle = map.geometry().centre(from).midpoint(map.geometry().centre(end));
                let lift = if map.layout().steps(from, end) < 4 { pen.unit * 0.8 } else { 0.0 };
                pen.badge(middle - Vec2::Y * lift, &status::short_distance(&map, from, end));
            }
            pen.disc(from, DARK, "A");
            if let Some(to) = to {
                pen.disc(to, DARK, "B");
            }
        }
        _ => {}
    }
    if let Some(eye) = placed.lookout.eye.filter(|_| mode != Mode::Play) {
        if let Some(target) = hovered.filter(|&cell| mode == Mode::Sight && cell != eye.cell) {
            pen.dashes(eye.cell, target);
            if let Ok(Sight::Blocked(blocker)) = rules::line_of_sight(&map, eye, target) {
                pen.ring(blocker, RED);
            }
        }
        pen.disc(eye.cell, BLUE, "");
    }
    **figure = pen.figure;
}
