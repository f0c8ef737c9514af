//! The animation panel: the sprite that was last clicked in the content browser, playing.

use std::time::Duration;

use egui::{Sense, Slider, Ui};

use super::icons;
use crate::editor::Editor;
use crate::theme;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let reel = &mut editor.preview.reel;
    let Some(view) = &mut reel.wanted else {
        ui.weak("Click an entity or some scenery in the content browser, to see it move.");
        return;
    };
    ui.strong(&view.sprite);
    if !reel.animations.contains_key(&view.animation) {
        let idle = reel.animations.get_key_value("idle").or(reel.animations.first_key_value());
        view.animation = idle.map_or("idle".into(), |(name, _)| name.clone());
    }
    ui.horizontal_wrapped(|ui| {
        for name in reel.animations.keys() {
            ui.selectable_value(&mut view.animation, name.clone(), name);
        }
    });
    let sides = reel.animations.get(&view.animation).copied().unwrap_or(1);
    if sides > 1 {
        ui.add(Slider::new(&mut view.side, 0..=sides - 1).text("Seen from side"));
    }
    let round: u64 = reel.frames.iter().map(|(_, milliseconds)| u64::from(*milliseconds)).sum();
    let mut left = (ui.ctx().time() * 1000.0) as u64 % round.max(1);
    for (number, (picture, milliseconds)) in reel.frames.iter().enumerate() {
        match left.checked_sub((*milliseconds).into()) {
            Some(later) => left = later,
            None => {
                ui.weak(format!("Frame {} of {}", number + 1, reel.frames.len()));
                let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
                painter.rect_filled(response.rect, 4, theme::WINDOW);
                icons::fitted(&painter, picture, response.rect.shrink(8.0));
                ui.ctx().request_repaint_after(Duration::from_millis(u64::from(*milliseconds) - left));
                break;
            }
        }
    }
}
