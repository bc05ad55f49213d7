//! Buttons and the frames that hold them.

use bevy_egui::egui::{
    self, Align2, Area, Color32, Context, Frame, Id, Margin, Order, Response, Sense, Shape, Stroke,
    TextStyle, Ui, Vec2, WidgetInfo, WidgetType,
    text::{CCursor, CCursorRange},
    vec2,
};

use super::{ACCENT, Colours, Icon, is_compact};

enum Picture {
    None,
    Icon(Icon),
    Swatch(Color32),
}

/// A button with a name, which is shown unless the button is [`bare`](Self::bare).
#[must_use]
pub(crate) struct Button<'a> {
    name: &'a str,
    picture: Picture,
    tip: Option<&'a str>,
    bare: bool,
    chosen: bool,
    enabled: bool,
    /// The width of a button whose name stands under its icon.
    stacked: Option<f32>,
}

impl<'a> Button<'a> {
    pub(crate) const fn new(name: &'a str) -> Self {
        let picture = Picture::None;
        Self { name, picture, tip: None, bare: false, chosen: false, enabled: true, stacked: None }
    }

    pub(crate) const fn icon(self, icon: Icon) -> Self {
        Self { picture: Picture::Icon(icon), ..self }
    }

    /// Shows a hex of this colour beside the name.
    pub(crate) const fn swatch(self, colour: Color32) -> Self {
        Self { picture: Picture::Swatch(colour), ..self }
    }

    /// Shows the picture alone; the name becomes the tooltip.
    pub(crate) const fn bare(self) -> Self {
        Self { bare: true, ..self }
    }

    pub(crate) const fn tip(self, tip: &'a str) -> Self {
        Self { tip: Some(tip), ..self }
    }

    pub(crate) const fn chosen(self, chosen: bool) -> Self {
        Self { chosen, ..self }
    }

    pub(crate) const fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    pub(crate) const fn stacked(self, width: Option<f32>) -> Self {
        Self { stacked: width, ..self }
    }

    /// Shows the button, and returns whether it was clicked.
    pub(crate) fn clicked(self, ui: &mut Ui) -> bool {
        self.show(ui).clicked()
    }

    pub(crate) fn show(self, ui: &mut Ui) -> Response {
        let colours = Colours::in_use(ui);
        let ink = match (self.enabled, self.chosen) {
            (false, _) => colours.weak_text.gamma_multiply(0.45),
            (true, true) => Color32::WHITE,
            (true, false) => colours.text,
        };
        let style = if self.stacked.is_some() { TextStyle::Small } else { TextStyle::Button };
        let text =
            ui.painter().layout_no_wrap(self.name.to_owned(), style.resolve(ui.style()), ink);
        let (height, padding) = (ui.spacing().interact_size.y, ui.spacing().button_padding.x);
        let picture_width =
            if matches!(self.picture, Picture::None) { 0.0 } else { Icon::SIZE + 6.0 };
        let size = match self.stacked {
            Some(width) => vec2(width, 48.0),
            None if self.bare => Vec2::splat(height),
            None => vec2((text.size().x + picture_width + 2.0 * padding).max(height), height),
        };
        let (rect, response) = ui
            .allocate_exact_size(size, if self.enabled { Sense::click() } else { Sense::hover() });
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::Button, self.enabled, self.chosen, self.name)
        });

        let lit = self.enabled && (response.hovered() || response.has_focus());
        let fill = match (self.chosen && self.enabled, lit) {
            (true, _) => ACCENT,
            (false, true) => colours.hovered,
            (false, false) => colours.control,
        };
        let painter = ui.painter();
        painter.rect_filled(rect, 7.0, fill);
        let (picture_at, text_at) = match self.stacked {
            Some(_) => (rect.center() - vec2(0.0, 8.0), rect.center() + vec2(0.0, 13.0)),
            None if self.bare => (rect.center(), rect.center()),
            None => (
                rect.left_center() + vec2(padding + Icon::SIZE / 2.0, 0.0),
                rect.center() + vec2(picture_width / 2.0, 0.0),
            ),
        };
        match self.picture {
            Picture::None => {}
            Picture::Icon(icon) => icon.paint(painter, picture_at, ink),
            Picture::Swatch(colour) => {
                let corner =
                    |n: u8| Vec2::angled((f32::from(n) + 0.5) * std::f32::consts::FRAC_PI_3);
                let corners = (0..6).map(|n| picture_at + corner(n) * 10.0).collect();
                painter.add(Shape::convex_polygon(
                    corners,
                    colour,
                    Stroke::new(1.0, ink.gamma_multiply(0.5)),
                ));
            }
        }
        if !self.bare {
            painter.galley(text_at - text.size() / 2.0, text, ink);
        }
        match self.tip.or(self.bare.then_some(self.name)) {
            Some(tip) => response.on_hover_text(tip),
            None => response,
        }
    }
}

/// Shows `name`, a value, and buttons that lower and raise it. Returns -1, 0 or 1.
pub(crate) fn stepper(ui: &mut Ui, name: &str, value: &str, tip: &str) -> i32 {
    let step = |ui: &mut Ui, sign: &str, icon: Icon| {
        i32::from(Button::new(&format!("{name} {sign}")).icon(icon).bare().tip(tip).clicked(ui))
    };
    let height = ui.spacing().interact_size.y;
    let label = vec2(82.0, height);
    let whole = vec2(label.x + 2.0 * height, height);
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let steps = ui.allocate_ui_with_layout(whole, layout, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let down = step(ui, "-", Icon::Minus);
        ui.add_sized(label, egui::Label::new(format!("{name} {value}")).extend());
        step(ui, "+", Icon::Plus) - down
    });
    steps.inner
}

/// The rounded, shadowed frame of everything that floats over the map.
pub(crate) fn card(ctx: &Context) -> Frame {
    Frame::popup(&ctx.global_style()).inner_margin(if is_compact(ctx) { 4 } else { 6 })
}

/// Shows a [`card`] at a corner or side of the window, and returns where it went.
pub(crate) fn floating(
    ctx: &Context,
    name: &str,
    anchor: Align2,
    inset: Vec2,
    contents: impl FnOnce(&mut Ui),
) -> egui::Rect {
    let gap = if is_compact(ctx) { 4.0 } else { 10.0 };
    let offset = -anchor.to_sign() * (inset + Vec2::splat(gap));
    let area = Area::new(Id::new(name)).order(Order::Middle).anchor(anchor, offset).fade_in(false);
    let shown = area.show(ctx, |ui| {
        card(ctx).show(ui, |ui| {
            ui.set_max_width((ctx.content_rect().width() - 4.0 * gap - 4.0).max(1.0));
            contents(ui);
        });
    });
    shown.response.rect
}

/// Shows a bar along the bottom of the window, and returns its height.
pub(crate) fn bottom_bar(ctx: &Context, name: &str, contents: impl FnOnce(&mut Ui)) -> f32 {
    let side = if is_compact(ctx) { 4 } else { 10 };
    let area =
        Area::new(Id::new(name)).order(Order::Middle).anchor(Align2::LEFT_BOTTOM, Vec2::ZERO);
    let shown = area.fade_in(false).constrain(false).show(ctx, |ui| {
        let colours = Colours::in_use(ui);
        let margin = Margin { left: side, right: side, top: 8, bottom: 4 };
        let bar = Frame::new().fill(colours.panel).inner_margin(margin).show(ui, |ui| {
            ui.set_width((ctx.content_rect().width() - 2.0 * f32::from(side)).max(1.0));
            contents(ui);
        });
        let rect = bar.response.rect;
        ui.painter().hline(rect.x_range(), rect.top(), Stroke::new(1.0, colours.border));
    });
    shown.response.rect.height()
}

/// Shows a name and a box of one line beside it. Focusing the box selects its text.
pub(crate) fn text_box(ui: &mut Ui, name: &str, text: &mut String, width: f32) -> Response {
    let shown =
        ui.painter().layout_no_wrap(name.into(), TextStyle::Body.resolve(ui.style()), ACCENT);
    let size =
        vec2(shown.size().x + ui.spacing().item_spacing.x + width, ui.spacing().interact_size.y);
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let pair = ui.allocate_ui_with_layout(size, layout, |ui| {
        ui.label(name);
        bare_text_box(ui, name, text, width)
    });
    pair.inner
}

/// A [`text_box`] whose name is shown elsewhere.
pub(crate) fn bare_text_box(ui: &mut Ui, name: &str, text: &mut String, width: f32) -> Response {
    let size = vec2(width, ui.spacing().interact_size.y);
    let edit = egui::TextEdit::singleline(text).vertical_align(egui::Align::Center);
    let response = ui.add_sized(size, edit.margin(Margin::symmetric(8, 2)));
    name_widget(&response, &format!("{name} box"));
    // Focus that is asked for after this call is not reported as gained in the next frame.
    let focused = response.has_focus();
    let was_focused = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default(response.id.with("focused")), focused)
    });
    if focused
        && !was_focused
        && let Some(mut state) = egui::TextEdit::load_state(ui.ctx(), response.id)
    {
        let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
        state.cursor.set_char_range(Some(all));
        state.store(ui.ctx(), response.id);
    }
    response
}

/// Gives one of egui's own widgets the name that it goes by in the accessibility tree.
pub(crate) fn name_widget(widget: &Response, name: &str) {
    widget.ctx.accesskit_node_builder(widget.id, |node| node.set_label(name));
}
