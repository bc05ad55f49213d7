//! Shots, hits, explosions and wrecks.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::{
    emblems::{AMBER, DANGER, INK, token_radius},
    orders::Seat,
};
use crate::{
    ecs::Mode,
    map::Colour,
    rules::{BattleEvent, Unit, skirmish::Role},
    tactics::Report,
    view::{Awake, Figure, depth, to_world},
};

/// The seconds from firing to impact.
const FLIGHT: f32 = 0.45;
const FIRE: Colour = Colour::hex(0xff_8a_2b);

/// Something drawn for a while, measured from where it happens.
#[derive(Component)]
pub(super) struct Effect {
    look: Look,
    /// In seconds; below 0 until it begins.
    age: f32,
}

impl Effect {
    pub(super) const fn is_moving(&self) -> bool {
        !matches!(self.look, Look::Wreck)
    }
}

#[derive(Clone, Copy)]
enum Look {
    /// Rounds that fly by `travel`.
    Volley { travel: Vec2, role: Option<Role> },
    /// A blast this many token radii wide.
    Burst(f32),
    /// The damage, or a miss.
    Score(Option<u32>),
    /// A ring that closes on a newly seen enemy.
    Alert,
    /// It stays for the rest of the battle.
    Wreck,
}

pub(super) fn start(
    mut commands: Commands,
    mut reports: MessageReader<Report>,
    units: Query<&Unit>,
    seat: Seat,
) {
    let geometry = seat.map.geometry();
    let unit = |id| units.get(seat.battle.entity(id)?).ok();
    let place = |id| unit(id).map(|unit| geometry.centre(unit.cell));
    let mut spawn = |look, at: Vec2, delay: f32| {
        let z = match look {
            Look::Wreck => depth::FEATURES + 9.0,
            Look::Score(_) => depth::MARKERS + 8.0,
            _ => depth::MARKERS + 7.0,
        };
        let at = Transform::from_translation(to_world(at).extend(z));
        commands.spawn((
            Effect { look, age: -delay },
            Figure::default(),
            at,
            DespawnOnExit(Mode::Play),
        ));
    };
    for report in reports.read().filter(|report| report.witnesses.contains(&seat.audience.0)) {
        match report.event {
            BattleEvent::Attacked { unit: by, target, damage } => {
                let Some((from, to)) = place(by).zip(place(target)) else { continue };
                let wide = (to - from).normalize_or_zero().rotate(Vec2::new(0.8, 1.2));
                let impact = if damage.is_some() { to } else { to + wide * token_radius(geometry) };
                let role = unit(by).and_then(|unit| Role::of(&unit.kind));
                spawn(Look::Volley { travel: impact - from, role }, from, 0.0);
                spawn(Look::Burst(if damage.is_some() { 1.1 } else { 0.45 }), impact, FLIGHT);
                spawn(Look::Score(damage), to, FLIGHT);
            }
            BattleEvent::Destroyed { unit } => {
                let Some(at) = place(unit) else { continue };
                spawn(Look::Burst(2.3), at, 0.05);
                spawn(Look::Wreck, at, 0.0);
            }
            BattleEvent::Spotted { enemy, .. } => {
                let Some(at) = place(enemy) else { continue };
                spawn(Look::Alert, at, 0.0);
            }
            _ => {}
        }
    }
}

pub(super) fn play(
    mut commands: Commands,
    mut effects: Query<(Entity, &mut Effect, &mut Figure)>,
    mut awake: ResMut<Awake>,
    time: Res<Time>,
    seat: Seat,
) {
    let size = token_radius(seat.map.geometry());
    for (entity, mut effect, mut figure) in &mut effects {
        let seconds = match effect.look {
            Look::Wreck if effect.is_added() => f32::INFINITY,
            Look::Wreck => continue,
            Look::Volley { .. } => FLIGHT,
            Look::Burst(_) | Look::Alert => 0.5,
            Look::Score(_) => 0.9,
        };
        if !effect.is_added() {
            effect.age += time.delta_secs().min(0.2);
        }
        awake.keep();
        if effect.age >= seconds {
            commands.entity(entity).despawn();
        } else if effect.age >= 0.0 {
            *figure = effect.look.draw(effect.age / seconds, size);
        }
    }
}

impl Look {
    /// Its picture `t` of the way through, beside a token of radius `size`.
    fn draw(self, t: f32, size: f32) -> Figure {
        let mut figure = Figure::default();
        let eased = 1.0 - (1.0 - t).powi(3);
        let fading = |colour: Colour| colour.with_alpha((255.0 * (1.0 - t.powi(3))) as u8);
        let spokes = |count: u8| {
            (0..count).map(move |n| Vec2::from_angle(0.4 + f32::from(n) * TAU / f32::from(count)))
        };
        match self {
            Self::Volley { travel, role } => volley(&mut figure, travel, role, t, size),
            Self::Burst(width) => {
                let (reach, left) = (size * width * (0.3 + 0.7 * eased), 1.0 - t);
                for spoke in spokes(7) {
                    let smoke = FIRE.mix(Colour::hex(0x55_50_50), t);
                    figure.disc(spoke * reach * 0.5, reach * 0.42 * left.sqrt(), fading(smoke));
                }
                figure.disc(Vec2::ZERO, reach * 0.6 * left, AMBER);
                figure.disc(Vec2::ZERO, reach * 0.4 * left * left, Colour::WHITE);
                for spoke in spokes(9) {
                    let spark = [spoke * reach * (0.8 + 0.5 * t), spoke * reach * 1.3];
                    figure.line(spark, size * 0.1, fading(AMBER));
                }
            }
            Self::Score(damage) => {
                let (text, plate) = damage.map_or(("Miss".to_owned(), INK), |damage| {
                    (format!("-{damage}"), DANGER.mix(INK, 0.2))
                });
                let at = Vec2::NEG_Y * size * (0.8 + eased);
                figure.badge(
                    &text,
                    at,
                    size * 0.85 * ((1.0 - t) * 8.0).min(1.0),
                    Colour::WHITE,
                    plate,
                );
            }
            Self::Alert => {
                let ring = spokes(32).map(|spoke| spoke * size * (3.0 - 1.8 * eased));
                figure.outline(ring, size * 0.16, fading(DANGER));
            }
            Self::Wreck => {
                let length = [0.85, 0.5, 0.7, 0.45, 0.95, 0.55].into_iter().cycle();
                let scorch = spokes(18).zip(length).map(|(spoke, length)| spoke * size * length);
                figure.polygon(scorch, INK.with_alpha(110));
                figure.disc(Vec2::ZERO, size * 0.33, INK.with_alpha(130));
            }
        }
        figure
    }
}

/// A gun lobs one shell, a tank fires one flat, and the rest fire a burst.
fn volley(figure: &mut Figure, travel: Vec2, role: Option<Role>, t: f32, size: f32) {
    let (rounds, calibre, arc): (u8, f32, f32) = match role {
        Some(Role::Gun) => (1, 0.3, 0.25),
        Some(Role::Tank) => (1, 0.3, 0.0),
        _ => (3, 0.14, 0.0),
    };
    let muzzle = travel.normalize_or_zero() * size;
    let along = |share: f32| {
        muzzle.lerp(travel, share) - Vec2::Y * (share * PI).sin() * arc * travel.length()
    };
    if t < 0.3 {
        figure.disc(muzzle, size * (0.5 - t), AMBER).disc(muzzle, size * (0.32 - t), Colour::WHITE);
    }
    for round in 0..rounds {
        let head = t * (1.0 + 0.35 * f32::from(rounds - 1)) - 0.35 * f32::from(round);
        if (0.0..1.0).contains(&head) {
            let trail = [0.16, 0.08, 0.0].map(|behind| along((head - behind).max(0.0)));
            figure.line(trail, size * (calibre + 0.14), DANGER.mix(INK, 0.45));
            figure.line(trail, size * calibre * 0.8, AMBER);
            figure.disc(along(head), size * calibre * 0.6, Colour::WHITE);
        }
    }
}
