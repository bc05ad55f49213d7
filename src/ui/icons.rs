//! Small line drawings for buttons.

use bevy_egui::egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

/// A picture on a button.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Icon {
    Pointer,
    Ruler,
    Brush,
    Eye,
    Route,
    Peaks,
    House,
    Play,
    Menu,
    Undo,
    Redo,
    Fit,
    Theme,
    Help,
    Expand,
    Shrink,
    Dice,
    Sliders,
    Minus,
    Plus,
    Close,
}

/// Part of an icon, in a box from -8 to 8 with y down.
enum Part {
    Line(&'static [[i8; 2]]),
    Loop(&'static [[i8; 2]]),
    Solid(&'static [[i8; 2]]),
    Ring([i8; 2], f32),
    Dot([i8; 2], f32),
}

impl Icon {
    /// The width and height that an icon takes.
    pub(crate) const SIZE: f32 = 18.0;

    #[rustfmt::skip]
    const fn parts(self) -> &'static [Part] {
        use Part::{Dot, Line, Loop, Ring, Solid};
        match self {
            Self::Pointer => &[Loop(&[[-5, -7], [6, 1], [0, 2], [-3, 7]])],
            Self::Ruler => &[
                Loop(&[[-8, 4], [4, -8], [8, -4], [-4, 8]]),
                Line(&[[-5, 1], [-3, 3]]), Line(&[[-2, -2], [0, 0]]), Line(&[[1, -5], [3, -3]]),
            ],
            Self::Brush => &[Loop(&[[7, -7], [1, 3], [-3, -1]]), Solid(&[[-4, 1], [-1, 4], [-3, 7], [-8, 8], [-7, 3]])],
            Self::Eye => &[
                Loop(&[[-8, 0], [-5, -3], [-2, -5], [2, -5], [5, -3], [8, 0], [5, 3], [2, 5], [-2, 5], [-5, 3]]),
                Dot([0, 0], 2.4),
            ],
            Self::Route => &[Dot([-6, 6], 2.3), Line(&[[-6, 6], [2, 6], [4, 3], [2, 0], [-2, 0], [-4, -3], [-2, -6], [6, -6]]), Dot([6, -6], 2.3)],
            Self::Peaks => &[Loop(&[[-8, 6], [-2, -6], [2, 1], [4, -2], [8, 6]])],
            Self::House => &[Line(&[[-8, 0], [0, -7], [8, 0]]), Line(&[[-5, -2], [-5, 7], [5, 7], [5, -2]]), Line(&[[0, 7], [0, 2]])],
            Self::Play => &[Solid(&[[-4, -6], [7, 0], [-4, 6]])],
            Self::Menu => &[Line(&[[-7, -5], [7, -5]]), Line(&[[-7, 0], [7, 0]]), Line(&[[-7, 5], [7, 5]])],
            Self::Undo => &[Line(&[[-3, -7], [-7, -3], [-3, 1]]), Line(&[[-7, -3], [3, -3], [6, -1], [7, 2], [6, 5], [3, 7], [-2, 7]])],
            Self::Redo => &[Line(&[[3, -7], [7, -3], [3, 1]]), Line(&[[7, -3], [-3, -3], [-6, -1], [-7, 2], [-6, 5], [-3, 7], [2, 7]])],
            Self::Fit => &[Loop(&[[0, -8], [7, -4], [7, 4], [0, 8], [-7, 4], [-7, -4]]), Dot([0, 0], 2.0)],
            Self::Theme => &[Ring([0, 0], 7.0), Solid(&[[0, -7], [4, -6], [6, -3], [7, 0], [6, 3], [4, 6], [0, 7]])],
            Self::Help => &[Line(&[[-4, -3], [-3, -6], [0, -7], [3, -6], [4, -3], [3, -1], [0, 1], [0, 3]]), Dot([0, 7], 1.3)],
            Self::Expand => &[
                Line(&[[-7, -2], [-7, -7], [-2, -7]]), Line(&[[7, -2], [7, -7], [2, -7]]),
                Line(&[[-7, 2], [-7, 7], [-2, 7]]), Line(&[[7, 2], [7, 7], [2, 7]]),
            ],
            Self::Shrink => &[
                Line(&[[-7, -3], [-3, -3], [-3, -7]]), Line(&[[7, -3], [3, -3], [3, -7]]),
                Line(&[[-7, 3], [-3, 3], [-3, 7]]), Line(&[[7, 3], [3, 3], [3, 7]]),
            ],
            Self::Dice => &[Loop(&[[-7, -7], [7, -7], [7, 7], [-7, 7]]), Dot([-3, -3], 1.4), Dot([0, 0], 1.4), Dot([3, 3], 1.4)],
            Self::Sliders => &[Line(&[[-7, -4], [7, -4]]), Dot([-2, -4], 2.6), Line(&[[-7, 4], [7, 4]]), Dot([3, 4], 2.6)],
            Self::Minus => &[Line(&[[-5, 0], [5, 0]])],
            Self::Plus => &[Line(&[[-5, 0], [5, 0]]), Line(&[[0, -5], [0, 5]])],
            Self::Close => &[Line(&[[-5, -5], [5, 5]]), Line(&[[5, -5], [-5, 5]])],
        }
    }

    pub(crate) fn paint(self, painter: &Painter, centre: Pos2, colour: Color32) {
        let at = |&[x, y]: &[i8; 2]| centre + vec2(x.into(), y.into());
        let all = |points: &[[i8; 2]]| points.iter().map(at).collect();
        let stroke = Stroke::new(1.5, colour);
        painter.extend(self.parts().iter().map(|part| match part {
            Part::Line(points) => Shape::line(all(points), stroke),
            Part::Loop(points) => Shape::closed_line(all(points), stroke),
            Part::Solid(points) => Shape::convex_polygon(all(points), colour, Stroke::NONE),
            Part::Ring(centre, radius) => Shape::circle_stroke(at(centre), *radius, stroke),
            Part::Dot(centre, radius) => Shape::circle_filled(at(centre), *radius, colour),
        }));
    }
}
