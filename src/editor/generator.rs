//! The seed, size and settings that the generators run with.

use bevy::prelude::*;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Action, EditorSystems, Notices, platform};
use crate::{
    ecs::{Generate, Generated, HexfieldSystems, WorldMap},
    generate::{Generator, Recipe},
    grid::{Geometry, GridSize},
    map::{Map, Provenance, Revision},
    view::{Framing, Viewport},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<GeneratorForm>().init_resource::<Seeds>().add_systems(
        Update,
        (
            generate.in_set(EditorSystems::Act),
            (follow_map, mention_undo).in_set(HexfieldSystems::Sync),
        ),
    );
}

/// Where new seeds come from. Insert one before adding the editor to make it repeatable.
#[derive(Resource, Debug)]
pub struct Seeds(Xoshiro256PlusPlus);

impl Seeds {
    /// The same seeds on every run.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A seed that is short enough to read out.
    pub(super) fn draw(&mut self) -> u64 {
        self.0.random_range(0..1_000_000)
    }
}

impl Default for Seeds {
    fn default() -> Self {
        Self::new(platform::random_seed())
    }
}

/// The generators' controls.
#[derive(Resource, Debug, Default)]
pub(super) struct GeneratorForm {
    /// What ran last.
    pub(super) recipe: Recipe,
    pub(super) seed: String,
    pub(super) size: String,
    /// Whether the seed is the user's own, which only the dice replace.
    pub(super) seed_typed: bool,
    pub(super) settings_shown: bool,
    /// Whether a slider that is still held has changed the map.
    pub(super) sliding: bool,
    /// The map as a generator last left it.
    pub(super) untouched: Revision,
}

/// Reads a seed as it was typed.
pub(super) fn parse_seed(text: &str) -> Result<u64, String> {
    text.trim()
        .parse()
        .map_err(|_| format!("\"{text}\" is not a seed; write a whole number, such as 42"))
}

impl GeneratorForm {
    pub(super) fn adopt(&mut self, recipe: Recipe) {
        (self.seed, self.size) = (recipe.seed.to_string(), recipe.size.to_string());
        self.recipe = recipe;
    }

    /// Shows what generated `map`, if it says. Other generators' settings stay as they are.
    pub(super) fn follow_provenance(&mut self, map: &Map) {
        let mut recipe =
            Recipe { size: map.size(), geometry: *map.geometry(), ..self.recipe.clone() };
        if let Some(made) = Recipe::of(map) {
            (recipe.generator, recipe.seed) = (made.generator, made.seed);
            for setting in made.generator.settings() {
                setting.set(&mut recipe.settings, setting.get(&made.settings));
            }
        }
        self.adopt(recipe);
    }

    /// The recipe that the boxes describe, for the cells of `map`.
    pub(super) fn read(&self, generator: Generator, map: &Map) -> Result<Recipe, String> {
        let size = self.size.parse::<GridSize>().map_err(|error| error.to_string())?;
        let (seed, geometry) = (parse_seed(&self.seed)?, *map.geometry());
        Ok(Recipe { generator, seed, size, geometry, settings: self.recipe.settings.clone() })
    }
}

fn generate(
    mut actions: MessageReader<Action>,
    mut requests: MessageWriter<Generate>,
    mut form: ResMut<GeneratorForm>,
    mut notices: ResMut<Notices>,
    mut seeds: ResMut<Seeds>,
    map: Res<WorldMap>,
) {
    for action in actions.read() {
        let last = form.recipe.generator;
        let (generator, new_seed) = match *action {
            // Asking for the same map again means another of its kind.
            Action::Generate(generator) => {
                let same = form.read(generator, &map).is_ok_and(|recipe| recipe == form.recipe);
                (generator, same && !form.seed_typed && generator != Generator::Blank)
            }
            Action::Reseed => {
                (if last == Generator::Blank { Generator::Dustbowl } else { last }, true)
            }
            _ => continue,
        };
        if new_seed {
            (form.seed, form.seed_typed) = (seeds.draw().to_string(), false);
        }
        if let Some(recipe) = notices.check(form.read(generator, &map)) {
            form.adopt(recipe.clone());
            requests.write(Generate::new(recipe));
        }
    }
}

/// A slider looks harmless, so the user is told when generating has replaced their own work.
fn mention_undo(
    mut arrivals: MessageReader<Generated>,
    mut form: ResMut<GeneratorForm>,
    mut notices: ResMut<Notices>,
    map: Res<WorldMap>,
) {
    if let Some(first) = arrivals.read().next() {
        if first.replaced != form.untouched {
            notices.confirm("A generated map has replaced yours. Undo brings it back.");
        }
        form.untouched = map.revision();
    }
    arrivals.clear();
}

/// Keeps the controls true, and the map in view, through resizes and undoing.
fn follow_map(
    map: Res<WorldMap>,
    mut form: ResMut<GeneratorForm>,
    mut viewport: ResMut<Viewport>,
    mut last: Local<Option<(GridSize, Geometry)>>,
    mut last_made: Local<Option<Provenance>>,
) {
    let made = &map.details().provenance;
    if *last_made != *made {
        last_made.clone_from(made);
        if !map.history().is_recording() {
            form.follow_provenance(&map);
        }
    }
    let now = (map.size(), *map.geometry());
    if last.replace(now).is_some_and(|before| before != now) {
        form.size = map.size().to_string();
        if map.history().can_undo() || map.history().can_redo() {
            viewport.frame(Framing::Whole);
        }
    }
}
