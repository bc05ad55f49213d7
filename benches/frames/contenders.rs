//! The apps that are compared, and the same few things done to each.

use bevy::prelude::*;
use hexfield::{ecs::OneThreadPlugin, formats::tileset, grid::Preset, prelude::*, view::Awake};
use serde::{Deserialize, Serialize};

use crate::{Job, offscreen, tilemap};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contender {
    /// A camera and nothing else.
    Empty,
    Hexfield,
    /// Hexfield with a map of 40 by 30 cells.
    Small,
    Tilemap {
        chunk: u32,
    },
}

impl Contender {
    pub fn map(self, job: &Job) -> Map {
        let size = match self {
            Self::Empty | Self::Small => GridSize::default(),
            _ => GridSize::new(job.side, job.side).unwrap(),
        };
        let (generator, seed) = (job.generator.parse().unwrap(), job.seed);
        let mut map = Recipe { generator, seed, size, ..default() }.generate();
        if job.sprites && matches!(self, Self::Hexfield | Self::Small) {
            map.apply(map.use_tileset(tileset::built_in(Preset::PointyHex)).unwrap()).unwrap();
        }
        map
    }

    pub fn app(self, map: Map, job: &Job) -> App {
        offscreen::app(|app| {
            if job.one_thread {
                app.add_plugins(OneThreadPlugin);
            }
            let samples = if job.msaa { Msaa::Sample4 } else { Msaa::Off };
            let camera = app.world_mut().spawn((Camera2d, samples)).id();
            match self {
                Self::Empty => {}
                Self::Tilemap { chunk } => tilemap::add(app, &map, chunk),
                Self::Hexfield | Self::Small => {
                    app.add_plugins(ViewPlugin).insert_resource(WorldMap::new(map));
                    app.world_mut().entity_mut(camera).insert(MapCamera);
                }
            }
            camera
        })
    }

    /// Points the camera at a place in map pixels.
    pub fn look(app: &mut App, centre: Vec2, zoom: f32) {
        if let Some(mut viewport) = app.world_mut().get_resource_mut::<Viewport>() {
            viewport.look_at(centre, zoom);
            return;
        }
        let mut cameras = app.world_mut().query::<(&mut Transform, &mut Projection)>();
        let (mut transform, mut projection) = cameras.single_mut(app.world_mut()).unwrap();
        transform.translation = centre.extend(0.0);
        if let Projection::Orthographic(projection) = &mut *projection {
            projection.scale = zoom.recip();
        }
    }

    /// Whether there is still something to build for the present view.
    pub fn is_building(app: &App) -> bool {
        app.world().get_resource::<Awake>().is_some_and(|awake| !awake.is_settled())
    }

    pub fn paint(self, app: &mut App, cell: HexCoord, terrain: Terrain) {
        match self {
            Self::Empty => {}
            Self::Tilemap { .. } => tilemap::paint(app, cell, terrain),
            Self::Hexfield | Self::Small => {
                let mut map = app.world_mut().resource_mut::<WorldMap>();
                let edit = map.paint([cell], terrain);
                map.apply(edit).unwrap();
            }
        }
    }
}
