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
pub(crate) const WIRE: Color32 = Color32::from_rgb(0x50, 0xe0, 0xc0);
pub(crate) const TEXT: Color32 = Color32::from_gray(0xd4);

pub(crate) fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(7.0, 2.0);
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.panel_fill = WINDOW;
        visuals.window_fill = PANEL;
        visuals.extreme_bg_color = WELL;
        visuals.selection.bg_fill = ACCENT;
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        visuals.window_corner_radius = CornerRadius::same(4);
        visuals.collapsing_header_frame = true;
        visuals.indent_has_left_vline = false;
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(0xc0);
        visuals.widgets.inactive.fg_stroke.color = TEXT;
        visuals.widgets.inactive.weak_bg_fill = Color32::from_gray(0x36);
    });
}

pub(crate) fn dock(style: &egui::Style) -> egui_dock::Style {
    let mut dock = egui_dock::Style::from_egui(style);
    dock.tab_bar.bg_fill = WINDOW;
    dock.tab_bar.hline_color = WINDOW;
    dock.tab_bar.height = 26.0;
    dock.separator.width = 4.0;
    dock.separator.color_idle = WINDOW;
    dock.separator.extra = 90.0;
    dock.tab.tab_body.bg_fill = PANEL;
    dock.tab.tab_body.stroke = Stroke::NONE;
    dock.tab.minimum_width = Some(84.0);
    let tabs = [&mut dock.tab.active, &mut dock.tab.focused, &mut dock.tab.hovered, &mut dock.tab.inactive];
    for (tab, fill) in tabs.into_iter().zip([PANEL, PANEL, PANEL, WINDOW]) {
        tab.bg_fill = fill;
        tab.outline_color = fill;
    }
    dock
}
