//! Makes an exported picture a little each frame, so that the window stays responsive.

use std::{path::PathBuf, time::Duration};

use bevy::{platform::time::Instant, prelude::*};

use super::{
    EditorSystems, Notices,
    host::{Delivery, Host, Purpose},
    platform,
};
use crate::{
    ecs::WorldMap,
    formats::picture::{Export, Options},
    map::Map,
    view::Awake,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Exporter>()
        .add_systems(Update, (begin, advance).chain().in_set(EditorSystems::Act));
}

const WORK_PER_FRAME: Duration = Duration::from_millis(40);

/// The export options that were last chosen, and the export in progress.
#[derive(Resource, Default)]
pub(super) struct Exporter {
    pub(super) options: Options,
    running: Option<Running>,
}

struct Running {
    export: Export,
    bytes: Vec<u8>,
    path: PathBuf,
}

impl Exporter {
    /// The share that is done, while an export runs.
    pub(super) fn progress(&self) -> Option<f32> {
        self.running.as_ref().map(|running| running.export.progress())
    }

    pub(super) fn cancel(&mut self) {
        self.running = None;
    }
}

fn begin(
    mut deliveries: MessageReader<Delivery>,
    mut exporter: ResMut<Exporter>,
    mut notices: ResMut<Notices>,
    map: Res<WorldMap>,
) {
    for delivery in deliveries.read() {
        if let Delivery::Target(Purpose::Export, path) = delivery
            && let Some(export) = notices.check(Export::new(Map::clone(&map), &exporter.options))
        {
            exporter.running = Some(Running { export, bytes: Vec::new(), path: path.clone() });
        }
    }
}

fn advance(
    mut exporter: ResMut<Exporter>,
    mut notices: ResMut<Notices>,
    mut host: ResMut<Host>,
    mut awake: ResMut<Awake>,
) {
    let Some(mut running) = exporter.running.take() else { return };
    awake.keep();
    let started = Instant::now();
    while !running.export.is_done() {
        if started.elapsed() > WORK_PER_FRAME {
            exporter.running = Some(running);
            return;
        }
        if notices.check(running.export.step(&mut running.bytes)).is_none() {
            return;
        }
    }
    let (plan, Running { bytes, path, .. }) = (*running.export.plan(), running);
    host.spawn("Exporting", async move {
        match platform::write_file(&path, &bytes) {
            Ok(()) => Delivery::Done(format!("Exported {}: {plan}", path.display())),
            Err(error) => Delivery::Failed(format!("The picture was not exported: {error}")),
        }
    });
}
