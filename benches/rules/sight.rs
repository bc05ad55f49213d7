//! Fields of view. Ours is exact and has heights; the peer's has neither.

use std::hint::black_box;

use hexfield::rules::{Sight, Viewer, line_of_sight};
use rand::rngs::Xoshiro256PlusPlus as Rng;

use crate::{
    peers::Peers,
    report::{Report, race, time_each},
    world::{World, open_cells},
};

pub fn fields(report: &mut Report, world: &World, random: &mut Rng) {
    for range in [5, 20, 60] {
        let case = format!("range {range}, {}", world.name);
        let Some(row) = report.row("field of view", &case) else { continue };
        let (map, mut viewer) = (world.map(), Viewer::default());
        let peers = Peers::new(map);
        let eyes: Vec<_> = open_cells(map, random).take(6000 / range as usize).collect();
        // The rules agree only where nothing is in the way, so most checks are against single lines.
        for &eye in &eyes[..50] {
            let field = viewer.field_of_view(map, eye.into(), range, 0).unwrap();
            let sees = |&cell: &_| line_of_sight(map, eye, cell).is_ok_and(Sight::is_clear);
            assert!(field.iter().all(sees));
            assert_eq!(field.len(), map.layout().range(eye, range).filter(sees).count());
            let theirs = peers.field_of_view(eye, range);
            assert!(theirs < map.layout().range(eye, range).count() || theirs == field.len());
        }
        let [ours, theirs] = race([
            &mut || {
                time_each(&eyes, |eye| {
                    black_box(viewer.field_of_view(map, eye.into(), range, 0)).is_ok()
                })
            },
            &mut || time_each(&eyes, |eye| peers.field_of_view(eye, range)),
        ]);
        report.compare(row, eyes.len(), ours, "hexx::range_fov", theirs);
    }
}
