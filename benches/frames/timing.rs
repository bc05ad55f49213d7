//! Measures one contender.

use std::time::Instant;

use bevy::prelude::*;
use hexfield::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Contender, Job, offscreen};

/// Milliseconds, and megabytes of memory.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Figures {
    pub first: f64,
    pub whole: f64,
    pub far: f64,
    pub filling: f64,
    pub near: f64,
    pub idle: f64,
    pub edited: f64,
    pub edited_frame: f64,
    pub memory: f64,
}

impl Figures {
    pub fn best_of(self, other: Self) -> Self {
        Self {
            first: self.first.min(other.first),
            whole: self.whole.min(other.whole),
            far: self.far.min(other.far),
            filling: self.filling.min(other.filling),
            near: self.near.min(other.near),
            idle: self.idle.min(other.idle),
            edited: self.edited.min(other.edited),
            edited_frame: self.edited_frame.min(other.edited_frame),
            memory: self.memory.min(other.memory),
        }
    }
}

const FRAMES: u32 = 15;
/// The zoom at which 40 by 30 cells fill the window.
const FILLING_ZOOM: f32 = 0.6;
/// Every contender needs this many frames before its first picture is whole.
const FRAMES_TO_APPEAR: u32 = 3;

#[derive(Resource)]
struct MainSchedule {
    started: Instant,
    milliseconds: f64,
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

fn median(sample: impl FnMut(u32) -> f64) -> f64 {
    let mut samples: Vec<_> = (0..FRAMES).map(sample).collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn timed_frame(app: &mut App) -> f64 {
    let started = Instant::now();
    offscreen::frame(app);
    milliseconds_since(started)
}

fn arrive(app: &mut App, centre: Vec2, zoom: f32) {
    Contender::look(app, centre, zoom);
    (0..FRAMES_TO_APPEAR).for_each(|_| offscreen::frame(app));
    while Contender::is_building(app) {
        offscreen::frame(app);
    }
}

fn panning(app: &mut App, centre: Vec2, zoom: f32) -> f64 {
    arrive(app, centre, zoom);
    median(|frame| {
        Contender::look(app, centre + Vec2::new(3.0, 1.0) * frame as f32 / zoom, zoom);
        timed_frame(app)
    })
}

pub fn measure(job: &Job) -> Figures {
    let started = Instant::now();
    let contender = job.contender;
    let map = contender.map(job);
    let (bounds, middle) = (map.bounds(), map.cell_at(map.bounds().centre()).unwrap());
    let whole_zoom = (offscreen::SIZE.as_vec2() / bounds.size()).min_element() * 0.96;
    let mut app = contender.app(map, job);
    app.insert_resource(MainSchedule { started, milliseconds: 0.0 })
        .add_systems(First, |mut main: ResMut<MainSchedule>| main.started = Instant::now())
        .add_systems(Last, |mut main: ResMut<MainSchedule>| {
            main.milliseconds = milliseconds_since(main.started);
        });
    let (app, centre) = (&mut app, bounds.centre());
    arrive(app, centre, whole_zoom);
    let first = milliseconds_since(started);

    let picture = offscreen::picture(app);
    let drawn = picture.get_pixel(640, 360) != picture.get_pixel(0, 0);
    assert_eq!(drawn, contender != Contender::Empty, "the first frames show the map");

    let [whole, far, filling, near] =
        [whole_zoom, 0.1, FILLING_ZOOM, 1.0].map(|zoom| panning(app, centre, zoom));
    let main_schedule = |app: &mut App| {
        offscreen::frame(app);
        app.world().resource::<MainSchedule>().milliseconds
    };
    let idle = median(|_| main_schedule(app));
    let paint = |app: &mut App, frame: u32, row: i32| {
        let terrain = if frame.is_multiple_of(2) { Terrain::HILL } else { Terrain::GROUND };
        contender.paint(app, middle.offset(frame as i32 / 2, row), terrain);
    };
    let edited = median(|frame| {
        paint(app, frame, 0);
        main_schedule(app)
    });
    let edited_frame = median(|frame| {
        paint(app, frame, 2);
        timed_frame(app)
    });
    let memory = peak_megabytes();
    Figures { first, whole, far, filling, near, idle, edited, edited_frame, memory }
}

/// Linux reports it; elsewhere this gives 0.
fn peak_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    line.map_or(0.0, |line| line.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1024.0)
}
