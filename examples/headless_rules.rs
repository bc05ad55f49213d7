//! The rules with no window: sight, paths, a movement rule of one's own, and a whole battle.
//!
//! `cargo run --no-default-features --example headless_rules`

use hexfield::{
    formats::hexmap,
    generate::Recipe,
    grid::HexCoord,
    map::Map,
    rules::{BattleEvent, Computer, Eye, Pathfinder, field_of_view, line_of_sight, skirmish},
};

const VALLEY: &str = r#"{
  "format": "hexfield", "version": 1, "layout": "odd-r",
  "legend": { ".": "ground", "^": "hill", "f": "forest" },
  "rows": ["..ff....",
           "..^^....",
           "..^^....",
           "...^....",
           "..f....."]
}"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let map = hexmap::read(VALLEY)?;
    let (west, east) = (HexCoord::new(0, 2), HexCoord::new(7, 2));

    println!("From the ground: {:?}", line_of_sight(&map, west, east)?);
    println!("From a tower: {:?}", line_of_sight(&map, Eye { cell: west, height: 2 }, east)?);
    println!("Cells in view: {}", field_of_view(&map, west, 5)?.len());

    let mut pathfinder = Pathfinder::default();
    println!("Round the hills costs {}", pathfinder.path(&map, west, east)?.cost);
    println!("Cells within 3 points: {}", pathfinder.reach(&map, west, 3)?.len());

    // Any ground will do, but each level climbed costs one more.
    let climber = |map: &Map, from, to| Some(1 + map.height(to).saturating_sub(map.height(from)));
    println!("Over them costs {}", pathfinder.path_with(&map, &climber, west, east)?.cost);

    let map = Recipe::default().generate();
    let mut battle = skirmish::deploy(&map, HexCoord::new(20, 15), 7)?;
    let mut players = [Computer::default(), Computer::default()];
    while battle.outcome().is_none() {
        let team = battle.active_team();
        let command = players[usize::from(team.0)].next_command(battle.view(&map, team));
        for event in battle.execute(&map, command)? {
            if let BattleEvent::Destroyed { .. } | BattleEvent::Ended(_) = event {
                println!("Round {}: {event:?}", battle.round());
            }
        }
    }
    Ok(())
}
