//! The engine's values and lists that come from the game and the settings, for screens to show.

use embercast_game::Filling;
use embercast_game::settings::{Hints, SPECS, Setting, Settings, Spec};
use embercast_screens::{Backdrop, Fact, PlayerSide, Row};
use embercast_sim::{Audience, Clock, Sim, State, Text};
use embercast_world::units;
use gameplay_api::{Fixed, Vec3};
use glam::Vec2;

use super::map;
use crate::ui::wording;

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
/// What `settings.KEY` starts with.
const SETTINGS: &str = "settings.";
/// What the names of the values about what `use` would reach start with.
const AIM: &str = "aim.";
/// The points of a picture, where none is being drawn.
const USUAL_PICTURE: Vec2 = Vec2::new(1280.0, 720.0);

/// What the engine tells screens at one moment. A session adds what only it knows.
pub struct Facts<'a> {
    sim: &'a Sim,
    settings: &'a Settings,
    hints: Hints<'a>,
    uses_pad: bool,
    values: Row,
    lists: Vec<(&'static str, Vec<Row>)>,
    /// The binding that waits for its new control.
    pub rebinding: Option<usize>,
}

fn share(share: f32) -> Fact {
    Fact::of(units::from_number(share.into()))
}

impl<'a> Facts<'a> {
    /// A cell's edge on the map, in points, until the player zooms.
    pub const USUAL_ZOOM: i32 = 16;

    /// For a game with this title, whose present room has been played for so many ticks.
    pub fn new(sim: &'a Sim, title: &str, room_ticks: u64, settings: &'a Settings, uses_pad: bool) -> Self {
        let hints = settings.hints(uses_pad);
        let room = sim.stage().room();
        let mark = sim.feedback().sight_mark;
        let mut values = vec![
            ("play.title", Fact::text(title)),
            ("play.time", Fact::Verbatim(played(sim.ticks()))),
            ("play.alive", Fact::of(sim.player().health() > 0)),
            ("play.exported", Fact::of(settings.is_standalone())),
            ("play.pad", Fact::of(uses_pad)),
            ("room.title", Fact::text(room.shown_title())),
            ("room.has_title", Fact::of(room.title.is_some())),
            ("room.ticks", Fact::of(i32::try_from(room_ticks).unwrap_or(i32::MAX))),
            ("sight.shown", Fact::of(sim.shows_sight())),
            ("sight.mark", share(mark.left as f32 / mark.length.max(1) as f32)),
            ("map.zoom", Fact::of(Self::USUAL_ZOOM)),
        ];
        values.extend(
            sim.fault().map(|fault| ("play.fault", Fact::Verbatim(wording::plain(&fault.to_string())))),
        );
        if let Some(caption) = sim.caption().filter(|_| settings.is_on(Setting::Captions)) {
            values.push(("cutscene.caption", Fact::Verbatim(hints.text(&sim.spoken(caption)))));
        }
        if let Some(speech) = sim.speech() {
            values.push(("dialogue.speaker", Fact::text(speech.speaker.unwrap_or_default())));
            values.push(("dialogue.text", Fact::Verbatim(hints.text(&sim.spoken(speech.text)))));
            values.push(("dialogue.choices", Fact::of(speech.choices.len() as i32)));
        }
        if let Some(usable) = sim.usable().filter(|_| sim.top_screen().is_none()) {
            values.push(("aim.usable", Fact::of(true)));
            values.push(("aim.title", Fact::text(usable.title)));
            values.extend(usable.key.map(|key| ("aim.key", Fact::text(sim.key_title(key)))));
            values.extend(usable.entity.map(|entity| ("aim.entity", Fact::of(entity.handle()))));
        }
        Self { sim, settings, hints, uses_pad, values, lists: Vec::new(), rebinding: None }
    }

    /// Gives one of the engine's values, in place of what it was.
    pub fn set(&mut self, name: &'static str, fact: Fact) {
        self.values.push((name, fact));
    }

    /// Leaves out what `use` would reach, for a picture that is not taken through the player's eye.
    pub(crate) fn forget_aim(&mut self) {
        self.values.retain(|(name, _)| !name.starts_with(AIM));
    }

    /// Gives one of the engine's lists.
    pub fn set_list(&mut self, name: &'static str, rows: Vec<Row>) {
        self.lists.push((name, rows));
    }

    fn toasts(&self) -> Vec<Row> {
        let row = |(words, ticks): (&Text, u32)| {
            vec![("text", Fact::Verbatim(self.hints.text(words))), ("ticks", Fact::of(ticks as i32))]
        };
        self.sim.toast_texts().filter(|_| self.sim.state() != State::Cutscene).map(row).collect()
    }

    fn choices(&self) -> Vec<Row> {
        let choices = self.sim.speech().map(|speech| speech.choices).unwrap_or_default();
        choices
            .iter()
            .map(|choice| vec![("text", Fact::Verbatim(self.hints.text(&self.sim.spoken(choice))))])
            .collect()
    }

    fn setting(&self, spec: &Spec) -> Row {
        let now = self.settings.get(spec.setting);
        vec![
            ("name", Fact::Verbatim(spec.key.into())),
            ("heading", Fact::text(spec.setting.heading().unwrap_or_default())),
            ("label", Fact::text(spec.label)),
            ("help", Fact::text(spec.help)),
            ("value", Fact::text(spec.range.map(|_| spec.shown(now)).unwrap_or_default())),
            ("is_switch", Fact::of(spec.range.is_none())),
            ("is_slider", Fact::of(spec.range.is_some())),
            ("share", spec.range.map_or(Fact::of(Fixed::from_int(now)), |range| share(range.share_of(now)))),
        ]
    }

    /// The last element of `settings`, if the game has more than one language.
    fn language(&self) -> Option<Row> {
        self.settings.has_languages().then(|| {
            vec![
                ("name", Fact::Verbatim("language".into())),
                ("label", Fact::text("Language")),
                ("value", Fact::Verbatim(self.settings.language_name())),
            ]
        })
    }

    fn bindings(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for (index, binding) in self.settings.bindings().iter().enumerate() {
            let in_hand = binding.shown(self.uses_pad, self.settings.words());
            let is_unset = binding.controls.is_empty() || (in_hand.is_empty() && !self.uses_pad);
            let help = match binding.shown(!self.uses_pad, self.settings.words()) {
                _ if self.rebinding == Some(index) => self.hints.fill("Escape leaves it as it is."),
                others if others.is_empty() => others,
                others => self.hints.fill_with("Also: {others}", |_| Some(Filling::Verbatim(others.clone()))),
            };
            rows.push(vec![
                ("label", Fact::text(&binding.label)),
                ("controls", Fact::Verbatim(in_hand)),
                ("help", Fact::Verbatim(help)),
                ("waiting", Fact::of(self.rebinding == Some(index))),
                ("unset", Fact::of(is_unset)),
            ]);
        }
        rows
    }
}

impl PlayerSide for Facts<'_> {
    fn fact(&self, name: &str) -> Option<Fact> {
        match name.strip_prefix(SETTINGS) {
            Some(key) => SPECS
                .iter()
                .find(|spec| spec.key == key)
                .map(|spec| Fact::of(self.settings.get(spec.setting))),
            None => self.values.iter().rfind(|(known, _)| *known == name).map(|(_, fact)| fact.clone()),
        }
    }

    fn rows(&self, list: &str) -> Vec<Row> {
        match (self.lists.iter().find(|(known, _)| *known == list), list) {
            (Some((_, rows)), _) => rows.clone(),
            (None, "toasts") => self.toasts(),
            (None, "choices") => self.choices(),
            (None, "settings") => {
                SPECS.iter().map(|spec| self.setting(spec)).chain(self.language()).collect()
            }
            (None, "bindings") => self.bindings(),
            (None, _) => Vec::new(),
        }
    }

    fn shows(&self, place: Vec3, backdrop: Backdrop) -> bool {
        match backdrop {
            Backdrop::World { .. } => true,
            Backdrop::Map { zoom, size, .. } => map::may_hold(self.sim, place, zoom, size, USUAL_PICTURE),
        }
    }
}

impl Audience for Facts<'_> {
    fn words(&self, text: &Text, plural: Option<&Text>, verbatim: &[&str]) -> String {
        let filling = |inside: &str| {
            let value = text.blank(inside).or_else(|| plural?.blank(inside))?;
            Some(if verbatim.contains(&inside) {
                Filling::Verbatim(value.to_string())
            } else {
                self.hints.filling(value)
            })
        };
        self.hints.fill_plural(&text.template, &plural.unwrap_or(text).template, filling)
    }
}

/// So many ticks, as a clock shows them.
pub fn played(ticks: u64) -> String {
    let seconds = ticks / u64::from(Clock::RATE);
    match seconds / HOUR {
        0 => format!("{}:{:02}", seconds / MINUTE, seconds % MINUTE),
        hours => format!("{hours}:{:02}:{:02}", seconds % HOUR / MINUTE, seconds % MINUTE),
    }
}
