//! Lets a player take his saves out of the browser, and bring one in.

use std::path::Path;

use embercast_disk::places;
use embercast_game::{Save, Slot, Slots};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::Play;
use crate::thrown;

#[wasm_bindgen]
impl Play {
    /// The saves that can be read, as JSON: each one's `slot`, `path` and `place`, and its `time` since 1970.
    pub fn saves(&self) -> String {
        let slots = Slots::new(places::data("saves").as_deref(), &self.playing.session.game().project().id);
        let listed = |slot: Slot| {
            let summary = slots.read(slot)?.ok()?.summary;
            let path = slots.path(slot).ok()?;
            Some(json!({"slot": slot.label(), "path": path, "place": summary.place, "time": summary.time}))
        };
        Slot::all().filter_map(listed).collect::<Value>().to_string()
    }

    /// Plays on from the save at a path. A failure changes nothing.
    #[wasm_bindgen(js_name = resumeFrom)]
    pub fn resume_from(&mut self, path: &str) -> Result<(), JsError> {
        let save = Save::read(Path::new(path)).map_err(thrown)?;
        self.playing.session.resume_from(&save).map_err(thrown)
    }
}
