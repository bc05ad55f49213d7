//! The game's colours, and the picture of each kind of unit.

use std::f32::consts::TAU;

use bevy::prelude::Vec2;

use crate::{
    grid::Geometry,
    map::Colour,
    rules::{
        Team, Unit,
        skirmish::{Role, TEAMS},
    },
    view::Figure,
};

pub(super) const INK: Colour = Colour::hex(0x14_18_24);
pub(super) const AMBER: Colour = Colour::hex(0xff_cf_4a);
pub(super) const DANGER: Colour = Colour::hex(0xff_4d_3d);

pub(super) fn team_colour(team: Team) -> Colour {
    Colour::hex(if team == TEAMS[0] { 0x23_68_d8 } else { 0xd2_3f_26 })
}

pub(super) fn token_radius(geometry: &Geometry) -> f32 {
    geometry.cell_span() * 0.42
}

/// Part of a silhouette, in a circle of radius 100 with y down. Polygons are convex, as egui needs.
enum Part {
    Solid(&'static [[i8; 2]]),
    Line(&'static [[i8; 2]], i8),
    Dot([i8; 2], i8),
    Hole([i8; 2], i8),
}

#[rustfmt::skip]
const fn silhouette(role: Role) -> &'static [Part] {
    use Part::{Dot, Hole, Line, Solid};
    match role {
        Role::Infantry => &[
            Dot([-8, -48], 16), Line(&[[-25, -48], [12, -48]], 7), Line(&[[-12, -16], [-15, 8]], 29),
            Line(&[[-12, 12], [14, 28], [12, 54]], 16), Line(&[[-18, 14], [-25, 36], [-43, 51]], 16),
            Line(&[[-8, -20], [62, -28]], 10), Line(&[[-6, -14], [14, -3], [30, -22]], 10),
        ],
        Role::Tank => &[
            Solid(&[[-36, -18], [-27, -44], [10, -44], [22, -18]]), Line(&[[10, -31], [62, -35]], 11),
            Solid(&[[-64, 6], [-52, -13], [48, -13], [64, 6]]), Line(&[[-46, 26], [46, 26]], 30),
            Hole([-44, 26], 8), Hole([-15, 26], 8), Hole([15, 26], 8), Hole([44, 26], 8),
        ],
        Role::Gun => &[
            Line(&[[-18, 6], [50, -48]], 13), Line(&[[-26, 10], [12, -19]], 27),
            Line(&[[-4, 22], [-54, 44]], 13),
            Hole([4, 22], 34), Dot([4, 22], 28), Hole([4, 22], 17), Dot([4, 22], 8),
        ],
        Role::Flyer => &[
            Solid(&[[0, -72], [11, -44], [9, 46], [-9, 46], [-11, -44]]),
            Solid(&[[0, -36], [64, 12], [64, 25], [0, 10]]), Solid(&[[0, -36], [0, 10], [-64, 25], [-64, 12]]),
            Solid(&[[0, 28], [30, 52], [30, 58], [-30, 58], [-30, 52]]), Hole([0, -38], 5),
        ],
    }
}

/// A unit's token. The teams differ in shape as well as in colour, and a spent unit is grey.
pub(super) fn token(unit: &Unit, radius: f32, spent: bool) -> Figure {
    let dull = |colour: Colour| colour.mix(Colour::hex(0x6b_70_7c), if spent { 0.6 } else { 0.0 });
    let (body, light) = (dull(team_colour(unit.team)), dull(Colour::WHITE).mix(Colour::WHITE, 0.4));
    let is_first = unit.team == TEAMS[0];
    let mut figure = Figure::default();
    let mut plate = |drop: f32, share: f32, colour| {
        let (centre, radius) = (Vec2::Y * drop * radius, radius * share);
        if is_first {
            figure.disc(centre, radius, colour);
        } else {
            let corner = |n: u8| Vec2::from_angle((f32::from(n) + 0.5) * TAU / 8.0);
            figure.polygon((0..8).map(|n| centre + corner(n) * radius * 1.07), colour);
        }
    };
    plate(0.14, 1.04, INK.with_alpha(90));
    plate(0.0, 1.0, light);
    plate(0.0, 0.91, body.mix(INK, 0.3));
    plate(-0.04, 0.86, body);

    let length = |length: i8| f32::from(length) * radius / 100.0;
    let at = |&[x, y]: &[i8; 2]| Vec2::new(length(if is_first { x } else { -x }), length(y - 4));
    for part in Role::of(&unit.kind).map_or(&[][..], silhouette) {
        match part {
            Part::Solid(corners) => figure.polygon(corners.iter().map(at), light),
            Part::Line(points, width) => figure.line(points.iter().map(at), length(*width), light),
            Part::Dot(centre, radius) => figure.disc(at(centre), length(*radius), light),
            Part::Hole(centre, radius) => figure.disc(at(centre), length(*radius), body),
        };
    }
    health_bar(&mut figure, unit, radius);
    figure
}

/// One pip for each point of health.
fn health_bar(figure: &mut Figure, unit: &Unit, radius: f32) {
    let (half, y) = (radius * 0.78, radius * 0.93);
    figure.line([Vec2::new(-half, y), Vec2::new(half, y)], radius * 0.36, INK);
    let colour = match unit.health * 3 / (unit.kind.health + 1) {
        0 => DANGER,
        1 => AMBER,
        _ => Colour::hex(0x6f_e0_7c),
    };
    let pitch = 2.0 * half / unit.kind.health as f32;
    for pip in 0..unit.kind.health {
        let corner =
            |[x, dy]: [f32; 2]| Vec2::new((pip as f32 + x) * pitch - half, y + dy * radius * 0.1);
        let corners = [[0.1, -1.0], [0.9, -1.0], [0.9, 1.0], [0.1, 1.0]].map(corner);
        figure.polygon(corners, if pip < unit.health { colour } else { Colour::hex(0x44_4a_5a) });
    }
}
