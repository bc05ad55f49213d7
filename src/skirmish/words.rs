//! What the game says.

use std::f32::consts::FRAC_PI_4;

use super::{
    orders::Seat,
    preview::{Aim, Preview},
};
use crate::{
    grid::HexCoord,
    map::Map,
    rules::{
        CommandError, NoShot, Outcome, Shot, Team, Unit,
        skirmish::{Role, TEAMS},
    },
};

pub(super) fn team(team: Team) -> &'static str {
    if team == TEAMS[0] { "Blue" } else { "Red" }
}

pub(super) fn name(unit: &Unit) -> String {
    format!("{} {}", team(unit.team), unit.kind.name)
}

pub(super) fn turn(active: Team, hot_seat: bool) -> String {
    match (hot_seat, active == TEAMS[0]) {
        (true, _) => format!("{}'s turn", team(active)),
        (false, true) => "Your turn".to_owned(),
        (false, false) => "Enemy turn".to_owned(),
    }
}

pub(super) fn recap(by: &Unit, target: &Unit, damage: Option<u32>) -> String {
    let (by, whom) = (name(by), name(target));
    match damage {
        None => format!("{by} missed {whom}"),
        Some(damage) if damage >= target.health => format!("{by} destroyed {whom}"),
        Some(damage) => format!("{by} hit {whom} for {damage}"),
    }
}

/// A headline, and a line to go under it.
pub(super) fn outcome(outcome: Outcome, round: u32, hot_seat: bool) -> [String; 2] {
    let headline = match outcome.winner() {
        None => "Draw".to_owned(),
        Some(winner) if hot_seat => format!("{} wins", team(winner)),
        Some(winner) if winner == TEAMS[0] => "Victory".to_owned(),
        Some(_) => "Defeat".to_owned(),
    };
    let detail = match outcome {
        Outcome::Victory(winner) => format!("{} holds the field in round {round}.", team(winner)),
        Outcome::OnPoints(winner) => {
            format!("{} has more health left after {round} rounds.", team(winner))
        }
        Outcome::Draw => format!("Neither side is ahead after {round} rounds."),
    };
    [headline, detail]
}

/// The two lines of the bar: what is aimed at or selected, and then the details or what to do.
pub(super) fn status(preview: &Preview, seat: &Seat, by_touch: bool) -> [String; 2] {
    let map = &**seat.map;
    let again = |deed| if by_touch { format!("Tap again to {deed}. ") } else { String::new() };
    match (&preview.aim, &preview.unit) {
        (Some((_, Aim::Friend(friend))), Some(unit)) if friend.id != unit.id => {
            let [headline, abilities] = describe(friend);
            [format!("{headline} ({} is selected)", unit.kind.name), abilities]
        }
        (Some((_, Aim::Friend(friend))), None) => describe(friend),
        (Some((_, Aim::Enemy(enemy, None))), _) => [health(enemy), abilities(enemy)],
        (Some((_, Aim::Enemy(enemy, Some(Ok(shot))))), Some(unit)) => {
            let effect = match shot.damage {
                damage if damage >= enemy.health => "destroy it".to_owned(),
                damage => format!("hit for {damage}"),
            };
            let headline = format!("{}: {}% to {effect}", health(enemy), shot.chance);
            [headline, format!("{}{}.", again("fire"), odds(unit, *shot))]
        }
        (Some((_, Aim::Enemy(enemy, Some(Err(error))))), _) => {
            [format!("{}: {}", health(enemy), no_shot(error, map)), abilities(enemy)]
        }
        (Some((cell, Aim::Move(path))), Some(unit)) => {
            let headline =
                format!("Move to {}: costs {} of {}", ground(map, *cell), path.cost, unit.movement);
            let shots = match preview.shots.iter().map(|(_, shot)| shot.chance).max() {
                Some(best) => format!("Best shot from there: {best}%."),
                None => "No shot from there.".to_owned(),
            };
            [headline, again("move") + &shots]
        }
        (Some((cell, Aim::Ground)), Some(unit)) if by_touch => {
            [format!("Out of reach: {}", ground(map, *cell)), abilities(unit)]
        }
        (_, Some(unit)) => {
            let [headline, abilities] = describe(unit);
            let is_boxed_in = preview.reach.len() == 1 && unit.movement == unit.kind.movement;
            let advice = is_boxed_in.then(|| "It has no way out until another unit moves.".into());
            [headline, advice.or_else(|| briefing(seat, unit)).unwrap_or(abilities)]
        }
        (_, None) => ["Every unit has acted".to_owned(), "Press End Turn.".to_owned()],
    }
}

/// Which way the field lies, which both sides know, for a player who has yet to meet the enemy.
fn briefing(seat: &Seat, unit: &Unit) -> Option<String> {
    const WAYS: [&str; 8] =
        ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];
    let (geometry, view) = (seat.map.geometry(), seat.view());
    let field = seat.battle.settings().field?;
    let way = geometry.bounds(field).centre() - geometry.centre(unit.cell);
    let way = WAYS[((way.to_angle() / FRAC_PI_4).round() as i32).rem_euclid(8) as usize];
    (view.round() == 1 && view.enemies().next().is_none())
        .then(|| format!("Scout {way} to find the enemy. Pick a cell in the outline to move."))
}

fn health(unit: &Unit) -> String {
    format!("{} {}/{}", name(unit), unit.health, unit.kind.health)
}

fn describe(unit: &Unit) -> [String; 2] {
    let state = if unit.has_attacked {
        "has fired".to_owned()
    } else {
        format!("{} of {} moves left", unit.movement, unit.kind.movement)
    };
    [format!("{}: {state}", health(unit)), abilities(unit)]
}

fn abilities(unit: &Unit) -> String {
    let hint = Role::of(&unit.kind).map_or("", Role::hint);
    let weapon = unit.kind.weapon.map(|it| format!("Range {}, damage {}, ", it.range, it.damage));
    format!("{}sight {}. {hint}.", weapon.unwrap_or_default(), unit.kind.sight)
}

fn ground(map: &Map, cell: HexCoord) -> String {
    let is_blocked = map.get(cell).is_some_and(|cell| cell.blocked);
    let kind = map.kind(cell).filter(|_| !is_blocked).map_or("wall", |kind| &kind.name);
    format!("{kind} at {}", map.details().place(cell))
}

fn odds(unit: &Unit, shot: Shot) -> String {
    let aim = unit.kind.weapon.map_or(0, |weapon| weapon.accuracy);
    let terms = [("distance", shot.distance), ("cover", shot.cover), ("height", shot.height)];
    let terms = terms.iter().filter(|(_, points)| *points != 0);
    terms.fold(format!("Aim {aim}"), |text, (name, points)| format!("{text}, {name} {points:+}"))
}

fn no_shot(error: &CommandError, map: &Map) -> String {
    match error {
        CommandError::NoShot(NoShot::Blocked(cell)) => format!("blocked by {}", ground(map, *cell)),
        CommandError::NoShot(NoShot::OutOfRange { steps, range }) => {
            format!("{steps} away, your range is {range}")
        }
        CommandError::AlreadyAttacked => "your unit has fired".to_owned(),
        other => other.to_string(),
    }
}
