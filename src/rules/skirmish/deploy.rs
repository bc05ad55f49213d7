//! Placing the two squads.

use std::sync::Arc;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::SQUAD;
use crate::{
    grid::{GridSize, HexCoord, Region},
    map::Map,
    rules::{Battle, BattleSettings, Pathfinder, Reachable, Team, Zones},
};

/// The two sides. The first moves first.
pub const TEAMS: [Team; 2] = [Team(0), Team(1)];

const UNITS: usize = SQUAD.len() * TEAMS.len();
/// The steps between the camps, where there is room: out of sight, but two turns from a fight.
const SEPARATION: u32 = 18;
/// With so many cells within that distance, a place is good enough to stop looking.
const ROOMY: usize = 150;
/// How far to look for a roomy place before settling for a cramped one.
const PATIENCE: u32 = 64;
const CAMP_TRIALS: usize = 24;
const LAST_ROUND: u32 = 20;

/// The map has nowhere to fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("this map has no room for a battle: it needs {UNITS} passable cells that join up")]
pub struct NoRoom;

/// Starts a skirmish on the open ground nearest to a cell, such as the one in the middle of the
/// view. Every unit can reach every other. The seed decides the camps and the dice.
pub fn deploy(map: &Map, near: HexCoord, seed: u64) -> Result<Battle, NoRoom> {
    let last = map.size().region().last;
    let near = HexCoord::new(near.col.clamp(0, last.col), near.row.clamp(0, last.row));
    let mut survey = Survey { map, pathfinder: Pathfinder::default() };
    let ground = survey.open_ground(near).ok_or(NoRoom)?;
    let camps = survey.camps(&ground, seed);

    let [a, b] = camps;
    let first = HexCoord::new(a.col.min(b.col), a.row.min(b.row));
    let last = HexCoord::new(a.col.max(b.col), a.row.max(b.row));
    let mut battle = Battle::new(BattleSettings {
        seed,
        fog_of_war: true,
        zones: Zones::Slow(1),
        last_round: Some(LAST_ROUND),
        field: Some(Region { first, last }.grown(5).intersection(map.size().region())),
    });
    let places = camps.map(|camp| survey.around(camp));
    for kind in SQUAD.map(|role| Arc::new(role.kind())) {
        for (team, places) in TEAMS.into_iter().zip(&places) {
            let mut added =
                places.iter().map(|at| battle.add_unit(map, team, kind.clone(), at.cell));
            added.find_map(Result::ok).ok_or(NoRoom)?;
        }
    }
    Ok(battle)
}

struct Survey<'a> {
    map: &'a Map,
    pathfinder: Pathfinder,
}

impl Survey<'_> {
    /// The passable cells within [`SEPARATION`] steps' walk, nearest first.
    fn around(&mut self, cell: HexCoord) -> Vec<Reachable> {
        let any_step = |map: &Map, _, to| map.cost(to).and(Some(1));
        self.pathfinder.reach_with(self.map, &any_step, cell, SEPARATION).unwrap_or_default()
    }

    /// Joined-up ground for all the units, looked for in ever wider squares.
    fn open_ground(&mut self, near: HexCoord) -> Option<Vec<Reachable>> {
        let map = self.map;
        let mut tried = vec![false; map.size().area()];
        let mut best = Vec::new();
        for radius in (0..=GridSize::MAX_SIDE.ilog2() + 1).map(|power| (1 << power) / 2) {
            for cell in Region::around(near, radius).intersection(map.size().region()).cells() {
                if tried[map.size().index(cell)?] || map.cost(cell).is_none() {
                    continue;
                }
                let ground = self.around(cell);
                if ground.len() >= ROOMY {
                    return Some(ground);
                }
                for place in &ground {
                    tried[map.size().index(place.cell)?] = true;
                }
                best = std::cmp::max_by_key(ground, best, Vec::len);
            }
            if radius >= PATIENCE && best.len() >= UNITS {
                return Some(best);
            }
        }
        None
    }

    /// Two cells far apart, with room around each and the middle of the ground between them.
    fn camps(&mut self, ground: &[Reachable], seed: u64) -> [HexCoord; 2] {
        let (map, layout, middle) = (self.map, self.map.layout(), ground[0].cell);
        let room = |cell| layout.range(cell, 2).filter(|&cell| map.cost(cell).is_some()).count();
        let merit = |[a, b]: [HexCoord; 2]| {
            let between = HexCoord::new(a.col.midpoint(b.col), a.row.midpoint(b.row));
            let room = room(a).min(room(b)).min(14) as i32;
            3 * layout.steps(a, b) as i32 + room - layout.steps(between, middle) as i32
        };
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let trials = (0..CAMP_TRIALS).filter_map(|_| {
            let camp = ground[random.random_range(0..ground.len() as u32) as usize].cell;
            let around = self.around(camp);
            let furthest = around.last()?.cost;
            let rim = around.iter().rev().take_while(|place| place.cost == furthest);
            rim.map(|place| [camp, place.cell]).max_by_key(|&camps| merit(camps))
        });
        let mut camps = trials.max_by_key(|&camps| merit(camps)).unwrap_or([middle; 2]);
        if random.random() {
            camps.reverse();
        }
        camps
    }
}
