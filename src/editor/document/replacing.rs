//! Putting another map on the desk, and asking first if that would lose work.

use std::{path::PathBuf, sync::Arc};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Document, Origin, files::is_saving, modified};
use crate::{
    ecs::{Generation, Lookout, Measurement, Mode, PathQuery, Selection, WorldMap},
    editor::{
        Action, Notices, Replacement, Seeds, Start, autosave::Autosave, dialogs::Dialog,
        export::Exporter, generator::GeneratorForm, heavy::Heavy, host::Host,
    },
    formats::{Format, Opened},
    generate::{Generator, Recipe},
    grid::Projection,
    map::{Map, Terrain},
    view::{Framing, Viewport},
};

/// All that changes when another map is opened.
#[derive(SystemParam)]
pub(super) struct Desk<'w, 's> {
    commands: Commands<'w, 's>,
    map: ResMut<'w, WorldMap>,
    document: ResMut<'w, Document>,
    viewport: ResMut<'w, Viewport>,
    notices: ResMut<'w, Notices>,
    form: ResMut<'w, GeneratorForm>,
    generation: ResMut<'w, Generation>,
    heavy: ResMut<'w, Heavy>,
    dialog: ResMut<'w, Dialog>,
    autosave: ResMut<'w, Autosave>,
}

impl Desk<'_, '_> {
    fn open(&mut self, map: Map, origin: Origin, notes: &[String]) {
        let is_ours = |path: &PathBuf| Format::of(path) == Some(Format::Hexmap);
        *self.document = Document {
            path: origin.source.clone().filter(is_ours),
            stamp: origin.source.as_deref().and_then(modified),
            origin,
            baseline: Some(Arc::new(map.clone())),
            judged: map.revision(),
            ..default()
        };
        self.form.follow_provenance(&map);
        *self.map = WorldMap::new(map);
        self.generation.cancel();
        self.heavy.cancel();
        *self.dialog = Dialog::None;
        self.viewport.frame(Framing::Whole);
        self.commands.queue(|world: &mut World| {
            world.insert_resource(Selection::default());
            world.insert_resource(Measurement::default());
            world.resource_mut::<Lookout>().eye = None;
            world.resource_mut::<PathQuery>().ends = default();
        });
        if !notes.is_empty() {
            self.notices.inform(notes.join("\n"));
        }
        let is_plain = |terrain| matches!(terrain, Terrain::GROUND | Terrain::EMPTY);
        if self.map.art().has_placed_tiles() && self.map.terrains_in_use().all(is_plain) {
            self.notices
                .confirm("Every tile counts as open ground. Paint > Tile gives one a terrain.");
        }
    }

    fn open_generated(&mut self, map: Map, recipe: Recipe, origin: Origin, notes: &[String]) {
        self.open(map, origin, notes);
        let edgeless = matches!(recipe.generator, Generator::Dustbowl | Generator::Space);
        if edgeless && recipe.geometry.projection() == Projection::TopDown {
            self.viewport.frame(Framing::Fill);
        }
        self.form.adopt(recipe);
        self.form.untouched = self.map.revision();
    }

    /// Brings back the unsaved map that an earlier run left. Returns whether there was one.
    fn recover(&mut self) -> bool {
        let Some(work) = self.autosave.recover().and_then(|found| self.notices.check(found)) else {
            return false;
        };
        self.open(work.map, work.origin, &[]);
        // Its file may have been written since.
        (self.document.baseline, self.document.stamp, self.document.unsaved) = (None, None, true);
        self.notices.confirm("Your unsaved map is back.");
        true
    }
}

pub(super) fn start(mut start: ResMut<Start>, mut seeds: ResMut<Seeds>, mut desk: Desk) {
    let Start { map, recipe, path, originals, notes } = std::mem::take(&mut *start);
    let asked_for = map.is_some() || recipe.is_some();
    if !asked_for && desk.recover() {
        for note in notes {
            desk.notices.inform(note);
        }
        return;
    }
    let origin = Origin { source: path, originals };
    match (map, recipe) {
        (Some(map), None) => desk.open(map, origin, &notes),
        (map, recipe) => {
            let recipe = recipe.unwrap_or_else(|| Recipe { seed: seeds.draw(), ..default() });
            let map = map.unwrap_or_else(|| recipe.generate());
            desk.open_generated(map, recipe, origin, &notes);
        }
    }
    if desk.autosave.has_abandoned_work() {
        desk.notices.inform("An unsaved map from before is kept. Menu > Recover brings it back.");
    }
}

pub(super) fn replace(
    mut actions: MessageReader<Action>,
    mut exit: MessageWriter<AppExit>,
    mut desk: Desk,
    exporter: Res<Exporter>,
    host: Res<Host>,
    mode: Res<State<Mode>>,
) {
    for action in actions.read() {
        let saving = is_saving(&host);
        let edited = desk.document.unsaved || desk.document.judged != desk.map.revision();
        let replacement = match action {
            Action::Replace(Replacement::Quit) if exporter.is_busy(&host) => {
                desk.notices.confirm("An export is running. Let it finish, or stop it.");
                continue;
            }
            Action::Replace(next) | Action::Discard(next) if saving => {
                desk.document.after_saving = Some(next.clone());
                continue;
            }
            Action::Replace(next) if edited => {
                *desk.dialog = Dialog::Unsaved(next.clone());
                continue;
            }
            Action::Replace(next) | Action::Discard(next) => next.clone(),
            _ => continue,
        };
        if *mode.get() == Mode::Play {
            desk.commands.set_state(Mode::View);
        }
        // The notices so far would be taken to speak of the next map.
        desk.notices.0.clear();
        match replacement {
            Replacement::Generated(map, recipe) => {
                desk.open_generated(*map, *recipe, Origin::default(), &[]);
            }
            Replacement::Opened { opened, path, stamp } => {
                let Opened { map, notes, originals, .. } = *opened;
                desk.open(map, Origin { source: Some(path), originals }, &notes);
                desk.document.stamp = stamp;
            }
            Replacement::Recovered => _ = desk.recover(),
            Replacement::Quit => {
                desk.autosave.discard();
                exit.write(AppExit::Success);
            }
        }
    }
}
