//! The studio's colours and sizes.

use egui::{Color32, Context, CornerRadius, Stroke, Theme, vec2};

pub(crate) const WINDOW: Color32 = Color32::from_gray(0x15);
pub(crate) const PANEL: Color32 = Color32::from_gray(0x24);
pub(crate) const WELL: Color32 = Color32::from_gray(0x0f);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(0x00, 0x70, 0xe0);
pub(crate) const SELECTED: Color32 = Color32::from_rgb(0xff, 0xa8, 0x20);
pub(crate) const GOOD: Color32 = Color32::from_rgb(0x8b, 0xc2, 0x4a);
pub(crate) const BAD: Color32 = Color32::from_rgb(0xff, 0x70, 0x60);
pub(crate) const PATH: Color32 = Color32::from_rgb(0xd0, 0x90, 0xff);
pub(crate) const TEXT: Color32 = Color32::from_gray(0xd4);

pub(crate) fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        (style.spacing.item_spacing, style.spacing.button_padding) = (vec2(6.0, 4.0), vec2(7.0, 2.0));
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (WINDOW, PANEL, WELL);
        (visuals.selection.bg_fill, visuals.selection.stroke) = (ACCENT, Stroke::new(1.0, Color32::WHITE));
        (visuals.window_corner_radius, visuals.collapsing_header_frame) = (CornerRadius::same(4), true);
        visuals.indent_has_left_vline = false;
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(0xc0);
        visuals.widgets.inactive.fg_stroke.color = TEXT;
        visuals.widgets.inactive.weak_bg_fill = Color32::from_gray(0x36);
    });
}

pub(crate) fn dock(style: &egui::Style) -> egui_dock::Style {
    let mut dock = egui_dock::Style::from_egui(style);
    (dock.tab_bar.bg_fill, dock.tab_bar.hline_color, dock.tab_bar.height) = (WINDOW, WINDOW, 26.0);
    (dock.separator.width, dock.separator.color_idle, dock.separator.extra) = (4.0, WINDOW, 90.0);
    (dock.tab.tab_body.bg_fill, dock.tab.tab_body.stroke) = (PANEL, Stroke::NONE);
    dock.tab.minimum_width = Some(96.0);
    let tabs = [&mut dock.tab.active, &mut dock.tab.focused, &mut dock.tab.hovered, &mut dock.tab.inactive];
    for (tab, fill) in tabs.into_iter().zip([PANEL, PANEL, PANEL, WINDOW]) {
        (tab.bg_fill, tab.outline_color) = (fill, fill);
    }
    dock
}
