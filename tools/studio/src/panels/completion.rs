//! The list of words under a text field, from which the one that is being typed can be finished.

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditOutput;
use egui::{Area, Button, EventFilter, Frame, Id, Key, Modifiers, Order, RichText, Ui};

use crate::completing::Suggestions;

/// An open list.
#[derive(Clone, Debug, Default)]
struct Offer {
    suggestions: Suggestions,
    /// The byte that the cursor was at.
    end: usize,
    chosen: usize,
}

/// Finishes words in one field. Make it before the field is shown, so that its keys don't reach that.
pub(super) struct Completion {
    field: Id,
    offer: Option<Offer>,
    is_accepted: bool,
}

impl Completion {
    pub(super) fn before(ui: &Ui, field: Id) -> Self {
        let mut offer: Option<Offer> = ui.data_mut(|data| data.remove_temp(field.with("offer")));
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let mut is_accepted = false;
        if let Some(open) = offer.as_mut().filter(|_| ui.memory(|memory| memory.has_focus(field))) {
            let count = open.suggestions.words.len();
            open.chosen +=
                usize::from(pressed(Key::ArrowDown)) + usize::from(pressed(Key::ArrowUp)) * (count - 1);
            open.chosen %= count;
            is_accepted = pressed(Key::Tab) || pressed(Key::Enter);
            offer.take_if(|_| pressed(Key::Escape));
        }
        Self { field, offer, is_accepted }
    }

    /// Call it with the field's text once that has been shown. Tells whether it has finished a word there.
    pub(super) fn after(
        self,
        ui: &Ui,
        shown: &mut TextEditOutput,
        text: &mut String,
        suggest: impl FnOnce(&str) -> Suggestions,
    ) -> bool {
        let Self { field, mut offer, mut is_accepted } = self;
        let list = field.with("list");
        let cursor = shown.cursor_range.and_then(|range| range.single());
        let end =
            cursor.map(|cursor| text.char_indices().nth(cursor.index.0).map_or(text.len(), |(at, _)| at));
        if let Some(end) = end.filter(|_| shown.response.changed()) {
            offer = Some(Offer { suggestions: suggest(&text[..end]), end, chosen: 0 });
        }
        // A click on the list takes the focus from the field before it ends.
        let is_on_list = ui
            .ctx()
            .pointer_hover_pos()
            .and_then(|at| ui.ctx().layer_id_at(at))
            .is_some_and(|it| it.id == list);
        offer.take_if(|it| it.suggestions.words.is_empty() || end != Some(it.end) && !is_on_list);
        let Some(mut offer) = offer.filter(|it| text.get(it.suggestions.start..it.end).is_some()) else {
            return false;
        };

        let letters = text[..offer.suggestions.start].chars().count();
        let corner =
            shown.galley_pos + shown.galley.pos_from_cursor(CCursor::new(letters)).left_bottom().to_vec2();
        Area::new(list).order(Order::Foreground).fixed_pos(corner).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                for (index, word) in offer.suggestions.words.iter().enumerate() {
                    let row = Button::selectable(index == offer.chosen, RichText::new(word).monospace());
                    if ui.add(row.wrap_mode(egui::TextWrapMode::Extend)).clicked() {
                        offer.chosen = index;
                        is_accepted = true;
                    }
                }
            });
        });
        if !is_accepted {
            let keys =
                EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(field, keys));
            ui.data_mut(|data| data.insert_temp(field.with("offer"), offer));
            return false;
        }
        let word = &offer.suggestions.words[offer.chosen];
        text.replace_range(offer.suggestions.start..offer.end, word);
        shown
            .state
            .cursor
            .set_char_range(Some(CCursorRange::one(CCursor::new(letters + word.chars().count()))));
        shown.state.clone().store(ui.ctx(), field);
        ui.memory_mut(|memory| memory.request_focus(field));
        true
    }
}
