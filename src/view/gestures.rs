//! Turns the left button and fingers into clicks, drags, pans and pinches.
//!
//! It reads window events in the order they came, so a whole gesture may fall within one frame.

use bevy::{input::touch::TouchPhase, prelude::*, window::WindowEvent};

use super::{Controls, PrimaryDrag, ViewSystems, Viewport, steering::WheelZoom};
use crate::{
    ecs::{CellPointer, WorldMap},
    grid::HexCoord,
    map::Map,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pointer>().add_systems(
        Update,
        (recognise.in_set(ViewSystems::Gestures), hover.in_set(ViewSystems::Hover)),
    );
}

/// How far a press may wander and still be a click, in logical pixels.
const MOUSE_SLOP: f32 = 5.0;
const FINGER_SLOP: f32 = 12.0;

/// Where the mouse is.
#[derive(Resource, Debug, Default)]
pub struct Pointer {
    position: Option<Vec2>,
    cell: Option<HexCoord>,
    gesture: Gesture,
    /// The presses that began on the map, oldest first.
    contacts: Vec<Contact>,
}

impl Pointer {
    /// The mouse's place in the window; `None` outside it, and after a touch.
    pub const fn position(&self) -> Option<Vec2> {
        self.position
    }

    /// The cell under the mouse, unless an interface covers it.
    pub const fn cell(&self) -> Option<HexCoord> {
        self.cell
    }

    /// Whether the left button or a finger is down on the map.
    pub const fn is_pressed(&self) -> bool {
        !self.contacts.is_empty()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Source {
    Mouse,
    Finger(u64),
}

#[derive(Debug, Clone, Copy)]
struct Contact {
    source: Source,
    at: Vec2,
}

#[derive(Debug, Clone, Copy, Default)]
enum Gesture {
    #[default]
    None,
    /// Down, and not yet moved far enough to be a drag.
    Press {
        start: Vec2,
        cell: HexCoord,
    },
    /// One contact pans; two pan and pinch.
    Camera,
    Cells {
        last: HexCoord,
    },
}

struct Recogniser<'a, 'w> {
    pointer: &'a mut Pointer,
    viewport: ResMut<'w, Viewport>,
    controls: &'a Controls,
    map: &'a Map,
    out: Vec<CellPointer>,
}

impl Recogniser<'_, '_> {
    fn cell_under(&self, position: Vec2) -> HexCoord {
        self.map.geometry().cell_at(self.viewport.to_map(position))
    }

    fn press(&mut self, source: Source, at: Vec2) {
        self.lift(source, false);
        if self.controls.covers(at) {
            return;
        }
        self.pointer.contacts.push(Contact { source, at });
        if self.pointer.contacts.len() == 1 {
            self.pointer.gesture = Gesture::Press { start: at, cell: self.cell_under(at) };
        } else {
            self.switch_to(Gesture::Camera);
        }
    }

    fn switch_to(&mut self, next: Gesture) {
        if let Gesture::Cells { .. } = std::mem::replace(&mut self.pointer.gesture, next) {
            self.out.push(CellPointer::DragEnd);
        }
    }

    fn slide(&mut self, source: Source, to: Vec2) {
        let contacts = &mut self.pointer.contacts;
        let Some(index) = contacts.iter().position(|contact| contact.source == source) else {
            return;
        };
        let from = std::mem::replace(&mut contacts[index].at, to);
        let slop = if source == Source::Mouse { MOUSE_SLOP } else { FINGER_SLOP };
        match self.pointer.gesture {
            Gesture::Press { start, cell } if start.distance(to) > slop => {
                self.begin_drag(start, cell, to);
            }
            Gesture::Camera if contacts.len() == 1 => self.viewport.drag(to - from),
            Gesture::Camera if index < 2 => {
                let other = contacts[1 - index].at;
                let spread = to.distance(other).max(1.0) / from.distance(other).max(1.0);
                self.viewport.zoom_about(from.midpoint(other), spread, self.map);
                self.viewport.drag((to - from) / 2.0);
            }
            Gesture::Cells { last } => self.drag_cells(last, to),
            _ => {}
        }
    }

    fn begin_drag(&mut self, start: Vec2, cell: HexCoord, to: Vec2) {
        if [PrimaryDrag::Cells, PrimaryDrag::From(cell)].contains(&self.controls.primary_drag) {
            self.pointer.gesture = Gesture::Cells { last: cell };
            self.out.push(CellPointer::DragStart(cell));
            self.drag_cells(cell, to);
        } else {
            self.pointer.gesture = Gesture::Camera;
            self.viewport.drag(to - start);
        }
    }

    fn drag_cells(&mut self, from: HexCoord, position: Vec2) {
        let to = self.cell_under(position);
        if to != from && !self.controls.covers(position) {
            self.pointer.gesture = Gesture::Cells { last: to };
            self.out.push(CellPointer::Drag { from, to });
        }
    }

    fn lift(&mut self, source: Source, may_click: bool) {
        self.pointer.contacts.retain(|contact| contact.source != source);
        if !self.pointer.contacts.is_empty() {
            return;
        }
        if let Gesture::Press { cell, .. } = self.pointer.gesture
            && may_click
            && self.map.size().contains(cell)
        {
            self.out.push(CellPointer::Click(cell));
        }
        self.switch_to(Gesture::None);
    }

    fn touch(&mut self, touch: &TouchInput) {
        let finger = Source::Finger(touch.id);
        self.pointer.position = None;
        match touch.phase {
            TouchPhase::Started => self.press(finger, touch.position),
            TouchPhase::Moved => self.slide(finger, touch.position),
            TouchPhase::Ended => self.lift(finger, true),
            TouchPhase::Canceled => self.lift(finger, false),
        }
    }
}

fn recognise(
    mut events: MessageReader<WindowEvent>,
    mut pointer: ResMut<Pointer>,
    mut wheel: ResMut<WheelZoom>,
    mut messages: MessageWriter<CellPointer>,
    viewport: ResMut<Viewport>,
    controls: Res<Controls>,
    map: Res<WorldMap>,
) {
    let mut this =
        Recogniser { pointer: &mut pointer, viewport, controls: &controls, map: &map, out: vec![] };
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => {
                this.pointer.position = Some(moved.position);
                this.slide(Source::Mouse, moved.position);
            }
            WindowEvent::CursorLeft(_) => this.pointer.position = None,
            WindowEvent::MouseButtonInput(input) if input.button == MouseButton::Left => {
                match this.pointer.position {
                    Some(at) if input.state.is_pressed() => this.press(Source::Mouse, at),
                    _ => this.lift(Source::Mouse, true),
                }
            }
            WindowEvent::MouseWheel(turn) => {
                let at = this.pointer.position.unwrap_or(this.viewport.size / 2.0);
                if !controls.covers(at) {
                    wheel.turn(turn, at, this.viewport.pixel_ratio);
                }
            }
            WindowEvent::TouchInput(touch) => this.touch(touch),
            WindowEvent::WindowFocused(focus) if !focus.focused => {
                this.pointer.contacts.clear();
                this.switch_to(Gesture::None);
            }
            _ => {}
        }
    }
    messages.write_batch(this.out);
}

fn hover(
    mut pointer: ResMut<Pointer>,
    mut messages: MessageWriter<CellPointer>,
    viewport: Res<Viewport>,
    controls: Res<Controls>,
    map: Res<WorldMap>,
) {
    let position = pointer.position.filter(|&at| !controls.covers(at));
    let cell = position.and_then(|at| map.cell_at(viewport.to_map(at)));
    if std::mem::replace(&mut pointer.cell, cell) != cell {
        messages.write(CellPointer::Hover(cell));
    }
}
