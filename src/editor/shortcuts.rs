//! The keyboard.

use bevy::{
    input::keyboard::{Key, KeyboardFocusLost, KeyboardInput},
    prelude::*,
};

use super::{Action, EditorSystems, dialogs::Dialog};
use crate::{ecs::Mode, view::Controls};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, read_keys.in_set(EditorSystems::Keys));
}

/// The modes in the order of the bar and of the number keys.
pub(super) const MODES: [Mode; 7] =
    [Mode::View, Mode::Measure, Mode::Paint, Mode::Sight, Mode::Path, Mode::Terrain, Mode::Build];

/// What the help overlay lists.
pub(super) const HELP: [[&str; 2]; 17] = [
    ["1 to 7", "View, Measure, Paint, LOS, Path, Terrain, Build"],
    ["Drag, arrows, WASD", "Pan (the right button pans in Paint too)"],
    ["Wheel, pinch, + and -", "Zoom"],
    ["0 or Home", "Show the whole map"],
    ["[ and ]", "Sight range"],
    [", and .", "Grid lines"],
    ["V", "Path variance"],
    ["G", "In Terrain, generate with a new seed"],
    ["P", "Play a skirmish"],
    ["T", "Light or dark"],
    ["F or F11", "Fullscreen"],
    ["Escape", "Leave a dialog or fullscreen; clear the marks"],
    ["Ctrl+Z, Ctrl+Y", "Undo, redo"],
    ["Ctrl+N, Ctrl+O", "New, open"],
    ["Ctrl+S, Ctrl+Shift+S", "Save, save as"],
    ["Ctrl+E", "Export"],
    ["H, ? or F1", "This help"],
];

/// Followed event by event, since a whole chord may be pressed and released within one frame.
#[derive(Default)]
struct Modifiers {
    command: bool,
    shift: bool,
}

fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut actions: MessageWriter<Action>,
    mut held: Local<Modifiers>,
    controls: Res<Controls>,
    dialog: Res<Dialog>,
    mode: Res<State<Mode>>,
) {
    for key in keys.read() {
        let pressed = key.state.is_pressed();
        match key.logical_key {
            Key::Control | Key::Super => held.command = pressed,
            Key::Shift => held.shift = pressed,
            // Windows sends AltGr as Ctrl with it.
            Key::AltGraph => held.command = false,
            Key::Escape if pressed && (dialog.is_open() || !controls.typing) => {
                actions.write(Action::Escape);
            }
            _ if pressed => {
                let action = characters(key).into_iter().find_map(|character| {
                    if held.command {
                        chord(character?, held.shift)
                    } else {
                        single(&key.logical_key, character)
                    }
                });
                actions.write_batch(action.filter(|action| {
                    (!key.repeat || repeats(action))
                        && works_in(*mode.get(), action)
                        && (!controls.typing || (concerns_files(action) && !dialog.is_open()))
                }));
            }
            _ => {}
        }
    }
    if focus_lost.read().count() > 0 {
        *held = Modifiers::default();
    }
}

/// The character that a key typed, then the one that its place has on an English keyboard. The
/// second serves keyboards that have no Latin letters, or no digits without Shift.
fn characters(key: &KeyboardInput) -> [Option<char>; 2] {
    let typed = match &key.logical_key {
        Key::Character(typed) => Some(typed.as_str()),
        // The page passes on a text box's chords by their place alone.
        Key::Unidentified(_) => None,
        _ => return [None; 2],
    };
    let place = format!("{:?}", key.key_code);
    let english = place
        .strip_prefix("Digit")
        .or(place.strip_prefix("Key").filter(|_| !typed.is_some_and(str::is_ascii)));
    [typed, english].map(|text| Some(text?.chars().next()?.to_ascii_lowercase()))
}

fn chord(character: char, shift: bool) -> Option<Action> {
    Some(match (character, shift) {
        ('z', false) => Action::Undo,
        ('z', true) | ('y', _) => Action::Redo,
        ('n', _) => Action::New,
        ('o', _) => Action::Open,
        ('s', false) => Action::Save,
        ('s', true) => Action::SaveAs,
        ('e', _) => Action::Export,
        _ => return None,
    })
}

fn single(key: &Key, character: Option<char>) -> Option<Action> {
    Some(match (key, character) {
        (_, Some(digit @ '1'..='7')) => Action::Mode(MODES[digit as usize - '1' as usize]),
        (Key::Home, _) | (_, Some('0')) => Action::Fit,
        (Key::F1, _) | (_, Some('h' | '?')) => Action::Help,
        (Key::F11, _) | (_, Some('f')) => Action::ToggleFullscreen,
        (_, Some('+' | '=')) => Action::Zoom(1),
        (_, Some('-')) => Action::Zoom(-1),
        (_, Some('[')) => Action::Range(-1),
        (_, Some(']')) => Action::Range(1),
        (_, Some(',')) => Action::Lines(-1),
        (_, Some('.')) => Action::Lines(1),
        (_, Some('v')) => Action::ToggleVariance,
        (_, Some('g')) => Action::Reseed,
        (_, Some('p')) => Action::Mode(Mode::Play),
        (_, Some('t')) => Action::ToggleTheme,
        _ => return None,
    })
}

/// A text box has no use for these chords, unlike those that undo.
const fn concerns_files(action: &Action) -> bool {
    use Action::{Export, New, Open, Save, SaveAs};
    matches!(action, New | Open | Save | SaveAs | Export)
}

const fn repeats(action: &Action) -> bool {
    use Action::{Lines, Range, Redo, Undo, Zoom};
    matches!(action, Undo | Redo | Zoom(_) | Range(_) | Lines(_))
}

fn works_in(mode: Mode, action: &Action) -> bool {
    use Action::{Fit, Lines, ToggleFullscreen, ToggleTheme, Zoom};
    match action {
        Fit | Zoom(_) | Lines(_) | ToggleFullscreen | ToggleTheme => true,
        // A stray key must not replace a map that is being drawn.
        Action::Reseed => mode == Mode::Terrain,
        _ => mode != Mode::Play,
    }
}
