//! Plain messages for a system that cannot show a window. Bevy reports those by panicking.

/// Text in such a panic, and what it means to the user.
const CAUSES: [[&str; 2]; 3] = [
    ["could not be loaded", "a library that the window needs is missing; install libxkbcommon-x11"],
    [
        "Failed to build event loop",
        "there is no display to open the editor on; check DISPLAY, and that libX11, libXcursor \
         and libXi are installed",
    ],
    [
        "Unable to find a GPU",
        "no GPU was found; install a graphics driver, such as Mesa's for Vulkan",
    ],
];

/// From now on, those panics print one line and end the program.
pub fn explain_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let text = panic.payload_as_str().unwrap_or_default();
        if let Some([_, cause]) = CAUSES.iter().find(|[sign, _]| text.contains(sign)) {
            eprintln!("error: {cause}. The subcommands need no window: see hexfield --help");
            std::process::exit(1);
        }
        usual(panic);
    }));
}
