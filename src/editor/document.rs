//! The open map as a file: starting, opening, saving, and asking before work is lost.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    window::{PrimaryWindow, WindowCloseRequested},
};

use super::{
    Action, EditorSystems, Notices, Replacement, Seeds, Start,
    autosave::Autosave,
    dialogs::Dialog,
    export::Exporter,
    generator::GeneratorForm,
    heavy::Heavy,
    host::{Delivery, Host, Picked, Purpose},
    platform,
};
use crate::{
    ecs::{
        Generation, HexfieldSystems, Lookout, Measurement, Mode, PathQuery, Selection, WorldMap,
    },
    formats::{self, Format, Opened, hexmap},
    generate::{Generator, Recipe},
    grid::Projection,
    map::{Cell, Map, Revision, Terrain},
    view::{Framing, Viewport},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Document>().add_systems(Startup, start).add_systems(
        Update,
        (
            (receive, save, replace).chain().in_set(EditorSystems::Act),
            (notice_changes, show_title).chain().in_set(HexfieldSystems::Present),
        ),
    );
}

/// The file behind the open map.
#[derive(Resource, Debug, Default)]
pub struct Document {
    /// Where Save writes. A map from Tiled has none, so that its original is never written over.
    path: Option<PathBuf>,
    /// The file that the map came from, in any format.
    source: Option<PathBuf>,
    /// The files that no export may replace.
    pub(super) originals: Vec<PathBuf>,
    /// When the file at `path` was last written, as far as this window knows.
    stamp: Option<SystemTime>,
    /// The map as it was last saved, opened or made new.
    baseline: Option<Arc<Map>>,
    /// The state of the map that `unsaved` speaks of.
    judged: Revision,
    unsaved: bool,
    /// What is waiting for the save in progress.
    after_saving: Option<Replacement>,
}

impl Document {
    /// Whether closing now would lose work.
    pub const fn has_unsaved_changes(&self) -> bool {
        self.unsaved
    }

    /// The file that the map came from or was last saved to.
    pub fn source(&self) -> Option<&Path> {
        self.source.as_deref()
    }

    /// The file that Save writes without asking.
    pub fn save_path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// What to call the map.
    pub fn name(&self) -> String {
        let name = self.source().and_then(Path::file_name);
        name.map_or("Untitled".into(), |name| name.to_string_lossy().into_owned())
    }

    /// A file to suggest, beside the map's own.
    pub(super) fn suggest(&self, extension: &str) -> PathBuf {
        self.source().unwrap_or("map".as_ref()).with_extension(extension)
    }
}

/// A browser has no files to ask about, so there it is always `None`.
fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

/// All that changes when another map is opened.
#[derive(SystemParam)]
struct Desk<'w, 's> {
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
    fn open(&mut self, map: Map, source: Option<PathBuf>, notes: &[String]) {
        let is_ours = |path: &PathBuf| Format::of(path) == Some(Format::Hexmap);
        *self.document = Document {
            path: source.clone().filter(is_ours),
            stamp: source.as_deref().and_then(modified),
            originals: source.iter().filter(|path| !is_ours(path)).cloned().collect(),
            source,
            baseline: Some(Arc::new(map.clone())),
            judged: map.revision(),
            ..default()
        };
        self.form.follow_provenance(&map);
        let is_plain = |cell: &Cell| matches!(cell.terrain, Terrain::GROUND | Terrain::EMPTY);
        if map.art().has_placed_tiles() && map.cells().iter().all(is_plain) {
            self.notices
                .confirm("Every tile counts as open ground. Paint > Tile gives one a terrain.");
        }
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
    }

    fn open_generated(&mut self, map: Map, recipe: Recipe, notes: &[String]) {
        self.open(map, None, notes);
        let edgeless = matches!(recipe.generator, Generator::Dustbowl | Generator::Space);
        if edgeless && recipe.geometry.projection() == Projection::TopDown {
            self.viewport.frame(Framing::Fill);
        }
        self.form.adopt(recipe);
    }

    /// Brings back the unsaved map that an earlier run left. Returns whether there was one.
    fn recover(&mut self) -> bool {
        let Some(work) = self.autosave.recover().and_then(|found| self.notices.check(found)) else {
            return false;
        };
        self.open(work.map, work.source, &[]);
        // Its file may have been written since.
        (self.document.baseline, self.document.stamp, self.document.unsaved) = (None, None, true);
        self.notices.confirm("Your unsaved map is back.");
        true
    }
}

fn start(mut start: ResMut<Start>, mut seeds: ResMut<Seeds>, mut desk: Desk) {
    let Start { map, recipe, path, originals, notes } = std::mem::take(&mut *start);
    let asked_for = map.is_some() || recipe.is_some();
    if !asked_for && desk.recover() {
        for note in notes {
            desk.notices.inform(note);
        }
        return;
    }
    match (map, recipe) {
        (Some(map), None) => {
            desk.open(map, path, &notes);
            desk.document.originals = originals;
        }
        (map, recipe) => {
            let recipe = recipe.unwrap_or_else(|| Recipe { seed: seeds.draw(), ..default() });
            desk.open_generated(map.unwrap_or_else(|| recipe.generate()), recipe, &notes);
        }
    }
    if desk.autosave.has_abandoned_work() {
        desk.notices.inform("An unsaved map from before is kept. Menu > Recover brings it back.");
    }
}

fn read(Picked { path, files }: Picked) -> Delivery {
    match formats::open(&path, &*files) {
        Ok(opened) => Delivery::Act(Action::Replace(Replacement::Opened(Box::new(opened), path))),
        Err(error) => Delivery::Failed(error.to_string()),
    }
}

fn receive(
    mut deliveries: MessageReader<Delivery>,
    mut close_requests: MessageReader<WindowCloseRequested>,
    mut actions: MessageWriter<Action>,
    mut host: ResMut<Host>,
    mut document: ResMut<Document>,
    mut notices: ResMut<Notices>,
    map: Res<WorldMap>,
) {
    for delivery in deliveries.read() {
        match delivery {
            Delivery::Source(Purpose::OpenMap, picked) => {
                let picked = picked.clone();
                host.spawn("Opening", async move { read(picked) });
            }
            Delivery::Target(Purpose::Save, path) => {
                _ = actions.write(Action::SaveTo(path.clone()));
            }
            Delivery::Saved(saved, path) => {
                (document.path, document.source) = (Some(path.clone()), Some(path.clone()));
                (document.judged, document.unsaved) = (map.revision(), **saved != **map);
                (document.baseline, document.stamp) = (Some(saved.clone()), modified(path));
                notices.confirm(format!("Saved {}", document.name()));
                actions.write_batch(document.after_saving.take().map(Action::Replace));
            }
            Delivery::Failed(_) | Delivery::Cancelled => document.after_saving = None,
            _ => {}
        }
    }
    if close_requests.read().count() > 0 {
        actions.write(Action::Replace(Replacement::Quit));
    }
}

const SAVING: &str = "Saving";

fn is_saving(host: &Host) -> bool {
    host.doing().any(|doing| doing == SAVING)
}

fn save(
    mut actions: MessageReader<Action>,
    mut host: ResMut<Host>,
    mut queued: Local<Option<PathBuf>>,
    mut document: ResMut<Document>,
    mut dialog: ResMut<Dialog>,
    map: Res<WorldMap>,
) {
    let extension = Format::Hexmap.extension();
    for action in actions.read() {
        match action {
            Action::SaveThen(next) => document.after_saving = Some(next.clone()),
            // What waited for a save that was given up must not follow this one.
            Action::Save | Action::SaveAs => document.after_saving = None,
            _ => {}
        }
        match (action, &document.path) {
            (Action::Open, _) => {
                platform::choose_source(&mut host, Purpose::OpenMap, document.source());
            }
            (Action::Save | Action::SaveThen(_), Some(path))
                if !is_saving(&host)
                    && modified(path).is_some_and(|now| Some(now) != document.stamp) =>
            {
                *dialog = Dialog::Conflict(path.clone());
            }
            (Action::SaveTo(path), _) | (Action::Save | Action::SaveThen(_), Some(path)) => {
                *queued = Some(path.clone());
            }
            (Action::Save | Action::SaveThen(_) | Action::SaveAs, _) => {
                platform::choose_target(&mut host, Purpose::Save, document.suggest(extension));
            }
            _ => {}
        }
    }
    // One at a time, so that an older map never lands after a newer one.
    if let Some(path) = queued.take_if(|_| !is_saving(&host)) {
        let map = Arc::new(Map::clone(&map));
        host.spawn(SAVING, async move {
            match hexmap::write_to_keep(&map)
                .and_then(|text| platform::write_file(&path, text.as_bytes()))
            {
                Ok(()) => Delivery::Saved(map, path),
                Err(error) => Delivery::Failed(format!("The map was not saved: {error}")),
            }
        });
    }
}

fn replace(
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
        match replacement {
            Replacement::Generated(map, recipe) => desk.open_generated(*map, *recipe, &[]),
            Replacement::Opened(opened, path) => {
                let Opened { map, notes, originals, .. } = *opened;
                desk.open(map, Some(path), &notes);
                desk.document.originals = originals;
            }
            Replacement::Recovered => _ = desk.recover(),
            Replacement::Quit => {
                desk.autosave.discard();
                exit.write(AppExit::Success);
            }
        }
    }
}

fn notice_changes(mut document: ResMut<Document>, map: Res<WorldMap>) {
    if document.judged != map.revision() {
        document.judged = map.revision();
        // Only undo and redo lead back to the saved map, so a stroke costs no comparison.
        document.unsaved =
            map.history().is_recording() || document.baseline.as_deref() != Some(&**map);
    }
}

fn show_title(document: Res<Document>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    if document.is_changed() {
        let title =
            format!("{}{} - Hexfield", if document.unsaved { "* " } else { "" }, document.name());
        if window.title != title {
            window.title = title;
        }
    }
}
