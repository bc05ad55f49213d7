//! An app that draws into an image, with a graphics driver but no display.

use bevy::{
    camera::RenderTarget,
    log::LogPlugin,
    prelude::*,
    render::{
        RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::{PollType, TextureFormat},
        renderer::RenderDevice,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    winit::WinitPlugin,
};

/// The size of the image, and of the window that the app believes it has.
pub const SIZE: UVec2 = UVec2::new(1280, 720);

/// Builds the app. `populate` adds plugins and returns the camera.
pub fn app(populate: impl FnOnce(&mut App) -> Entity) -> App {
    let window = Window { resolution: SIZE.into(), ..default() };
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            .set(AssetPlugin { watch_for_changes_override: Some(false), ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>()
            .disable::<PipelinedRenderingPlugin>(),
    );
    let camera = populate(&mut app);
    app.finish();
    app.cleanup();
    let image = Image::new_target_texture(SIZE.x, SIZE.y, TextureFormat::Rgba8UnormSrgb, None);
    let target = RenderTarget::from(app.world_mut().add_asset(image));
    app.world_mut().entity_mut(camera).insert(target);
    app
}

/// Runs one frame, and waits until the GPU has drawn it.
pub fn frame(app: &mut App) {
    app.update();
    let device = app.world().resource::<RenderDevice>();
    device.poll(PollType::wait_indefinitely()).expect("the GPU answers");
}

/// What the camera shows.
pub fn picture(app: &mut App) -> image::RgbImage {
    let mut targets = app.world_mut().query::<&RenderTarget>();
    let target = targets.single(app.world()).unwrap().as_image().unwrap().clone();
    let (sender, receiver) = std::sync::mpsc::channel();
    app.world_mut().spawn(Screenshot::image(target)).observe(
        move |shot: On<ScreenshotCaptured>| {
            sender.send(shot.image.clone()).unwrap();
        },
    );
    loop {
        frame(app);
        if let Ok(image) = receiver.try_recv() {
            return image.try_into_dynamic().unwrap().to_rgb8();
        }
    }
}
