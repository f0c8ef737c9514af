//! The simulation. One tick is `(state, input) → state`, in integers, with no clock, window or file of its own.
//!
//! # Starting
//!
//! 1. [`Mods::with`] takes each mod's declarations, once. `embercast-loader` opens the libraries and calls it.
//! 2. [`Rules::new`] checks their scripts and a project's.
//! 3. [`Stage::new`] checks a room against those rules, and gives every problem. A stage also tells what art the
//!    room may need ([`Stage::sprites`]) and how each tile looks ([`Stage::tile_look`]).
//! 4. [`Sim::new`] starts play on a stage.
//!
//! # Each frame
//!
//! A window feeds a [`Latch`] with keys and the mouse, and asks a [`Clock`] how many ticks are due. A command
//! line gets its [`Input`]s from an [`InputFile`]. Each goes to [`Sim::tick`]. A portal or a restart then leaves a
//! [`Sim::wanted_room`], which the caller loads and hands to [`Sim::supply_room`]. [`Rooms::tick`] does all three.
//!
//! Then read the [`Sim`]: its [`state`](Sim::state), [`camera`](Sim::camera), [`player`](Sim::player),
//! [`entities`](Sim::entities) with their sprite [`Part`]s and [`Link`]s, [`doors`](Sim::doors),
//! [`changed_cells`](Sim::changed_cells), [`light_level`](Sim::light_level), [`fade`](Sim::fade),
//! [`toasts`](Sim::toasts) and [`fault`](Sim::fault). When [`visit`](Sim::visit) changes, a room was entered or
//! restarted, and all that was built from [`stage`](Sim::stage) is out of date.
//!
//! # Tools
//!
//! - The trace: [`Sim::start_trace`] before the first tick, then [`Sim::take_trace`] as often as you like.
//! - The inspector: [`Sim::aimed_at`] or [`Sim::entity`] picks an entity, and [`Sim::inspect`] tells all about
//!   it.
//! - Saves: [`Sim::snapshot`] and [`Sim::restore`]. Recordings: a [`Recorder`] writes what an [`InputFile`] reads.
//! - Scenario tests: [`ScenarioTest::new`] checks a room's `[test]` table, and [`ScenarioTest::run`] plays it.
//! - Benchmarks: a [`Crowd`] is a room of so many entities that move and touch.
//!
//! Lengths are in units, 64 to a cell.
#![deny(clippy::float_arithmetic)]

mod alignment;
mod catalogue;
mod clock;
mod crowd;
mod declared;
mod digest;
mod expressions;
mod fault;
mod feedback;
mod given;
mod hash;
mod input;
mod input_file;
mod inspect;
mod looks;
mod mods;
mod names;
mod play;
mod prefetch;
mod ramp;
mod reach;
mod rig;
mod room_names;
mod rooms;
mod rules;
mod scenario;
mod screens;
mod setup;
mod sim;
mod snapshot;
mod stage;
mod staging;
mod start;
mod survey;
mod text;
mod titles;
mod trace;
mod travel;
mod trial;
mod tuning;
mod view;
mod wiring;
mod world;

pub use clock::Clock;
pub use crowd::Crowd;
pub use declared::{Declaration, DeclaredField};
pub use embercast_screens::ScreenText;
pub use embercast_script::{Glow, Mention, Mentioned, Phrase};
pub use fault::{Crowding, Fault};
pub use feedback::{Countdown, Feedback, Tint};
pub use gameplay_api::sdk::Emitter;
pub use input::{Action, Actions, Input, Latch};
pub use input_file::{InputFile, Recorder};
pub use inspect::{AreaView, Inspection};
pub use looks::Look;
pub use mods::{
    Declare, EntryError, Guest, KindTable, ModEntry, ModInfo, Mods, Refusal, Report, WrongAbi, check_abi,
    while_loading,
};
pub use play::{Reader, name_running_mod, steps_of_call};
pub use ramp::Ramp;
pub use rig::Lens;
pub use rooms::Rooms;
pub use rules::Rules;
pub use scenario::{Failure, ScenarioTest};
pub use screens::Audience;
pub use sim::{NoRoom, Sim, State};
pub use snapshot::{Format1Snapshot, Snapshot};
pub use stage::{Stage, TileLook};
pub use staging::{Camera, Cue, Gauge, Hand, Speech};
pub use start::{Skill, Start, UnknownSkill};
pub use survey::{Approach, Gain, Giver, Survey};
pub use text::{Blank, Text};
pub use titles::Usable;
pub use trial::{Trial, TrialError};
pub use view::{ChangedCell, EntityView, Frame, Link, Part, Shown, SlidingWall};
pub use world::{Decal, Lies, SoundFade, SoundLoop, Surface};
