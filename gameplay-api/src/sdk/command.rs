//! The changes to the world that a callback can queue, and their form in the ABI.

use crate::abi::{self, EcCommand, EcStr};
use crate::{Angle, CellPos, Entity, Fixed, Name, Number, Vec3};

/// A change to the world, applied after the entity's turn. `Text` is how it holds words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command<Text> {
    /// Makes an entity of this kind, at this place and facing, if it fits there.
    Spawn(Name, Vec3, Angle),
    /// Removes an entity. Removing it twice is harmless.
    Remove(Entity),
    /// Takes so much from an entity's health.
    Damage(Entity, Fixed),
    /// Puts an entity at this place and facing, if it fits there.
    Teleport(Entity, Vec3, Angle),
    /// Attaches the call's entity to another, or to nobody. A loop is refused.
    Attach(Entity),
    /// Sends a signal to an entity.
    Signal(Entity, Name),
    /// Sends a signal (the second) to every entity and cell that has a name (the first).
    SignalNamed(Name, Name),
    /// Uses an entity.
    Use(Entity),
    /// Uses a cell.
    UseCell(CellPos),
    /// Tells a cell that it was shot.
    ShootCell(CellPos),
    /// Asks for a tick of a cell's tile behaviour, once the entities have had their turns.
    WakeCell(CellPos),
    /// Opens a door so far, from 0 to 1. It never becomes solid round a body.
    SetDoor(CellPos, Fixed),
    /// Moves a floor to this height. It lifts a body by up to a step, and never rises into one.
    SetFloor(CellPos, Fixed),
    /// Makes a cell plain, open ground.
    ClearCell(CellPos),
    /// Sets the lights with this name to so many times their authored brightness.
    SetLight(Name, Fixed),
    /// Sets one of the game's flags, to at most 32,767.
    SetFlag(Text, Fixed),
    /// Gives the player a key.
    GiveKey(Text),
    /// Shows some words for a moment.
    Toast(Text),
    /// Fades the picture out over so many ticks, and in again.
    Fade(Fixed),
    /// Shows a line of this sprite from the top of the call's entity to a place, until its next turn.
    Link(Text, Vec3),
    /// Wins the game.
    Win,
    /// Plays a sound at a place.
    Sound(Text, Vec3),
    /// Changes the room's music. The empty text stops it.
    Music(Text),
    /// Starts one of the room's cutscenes.
    Cutscene(Name),
    /// Opens one of the room's dialogues.
    Dialogue(Name),
    /// Fades to `ROOM`, or to `ROOM/SPAWN`.
    Travel(Text),
    /// Takes a key from the player.
    TakeKey(Text),
    /// Lights the room from the player's eyes for so many ticks.
    Flash(Fixed),
    /// Slides a wall so far, from 0 to 1, into the next cell that way, unless something solid is there.
    SlideWall(CellPos, Angle, Fixed),
    /// As `Teleport`, but no other body refuses it: it arrives on top of that, or inside it.
    Arrive(Entity, Vec3, Angle),
    /// Fills a cell with water up to this height.
    SetWater(CellPos, Fixed),
    /// Tints the picture with a colour such as `#d02010` for so many ticks, and points to an entity unless it is nobody.
    Tint(Text, Fixed, Entity),
    /// Puts marks round the sight for so many ticks.
    MarkSight(Fixed),
    /// Sets one of the game's flags to any number that a script can hold.
    SetFlagTo(Text, Number),
    /// As `Damage`, by any number that a script can hold.
    DamageBy(Entity, Number),
    /// As `DamageBy`, with a cause such as `fire`.
    DamageOf(Entity, Number, Name),
}

impl From<Command<&str>> for EcCommand {
    fn from(command: Command<&str>) -> Self {
        let to = |verb| Self { size: size_of::<Self>() as u32, verb, ..Self::default() };
        match command {
            Command::Spawn(name, at, facing) => Self { name, at, facing, ..to(abi::EC_SPAWN) },
            Command::Remove(entity) => Self { entity, ..to(abi::EC_REMOVE) },
            Command::Damage(entity, amount) => Self { entity, amount, ..to(abi::EC_DAMAGE) },
            Command::DamageBy(entity, number) => {
                Self { number: number.0, ..Command::Damage(entity, number.fixed()).into() }
            }
            Command::DamageOf(entity, number, name) => {
                Self { name, ..Command::DamageBy(entity, number).into() }
            }
            Command::Teleport(entity, at, facing) => Self { entity, at, facing, ..to(abi::EC_TELEPORT) },
            Command::Attach(entity) => Self { entity, ..to(abi::EC_ATTACH) },
            Command::Signal(entity, name) => Self { entity, name, ..to(abi::EC_SIGNAL) },
            Command::SignalNamed(target, name) => Self { target, name, ..to(abi::EC_SIGNAL_NAMED) },
            Command::Use(entity) => Self { entity, ..to(abi::EC_USE_ENTITY) },
            Command::UseCell(cell) => Self { cell, ..to(abi::EC_USE_CELL) },
            Command::ShootCell(cell) => Self { cell, ..to(abi::EC_SHOOT_CELL) },
            Command::WakeCell(cell) => Self { cell, ..to(abi::EC_WAKE_CELL) },
            Command::SetDoor(cell, amount) => Self { cell, amount, ..to(abi::EC_SET_DOOR) },
            Command::SetFloor(cell, amount) => Self { cell, amount, ..to(abi::EC_SET_FLOOR) },
            Command::ClearCell(cell) => Self { cell, ..to(abi::EC_CLEAR_CELL) },
            Command::SetLight(name, amount) => Self { name, amount, ..to(abi::EC_SET_LIGHT) },
            Command::SetFlag(flag, amount) => Self { text: EcStr::new(flag), amount, ..to(abi::EC_SET_FLAG) },
            Command::SetFlagTo(flag, number) => {
                Self { number: number.0, ..Command::SetFlag(flag, number.fixed()).into() }
            }
            Command::GiveKey(key) => Self { text: EcStr::new(key), ..to(abi::EC_GIVE_KEY) },
            Command::Toast(words) => Self { text: EcStr::new(words), ..to(abi::EC_TOAST) },
            Command::Fade(amount) => Self { amount, ..to(abi::EC_FADE) },
            Command::Link(sprite, at) => Self { text: EcStr::new(sprite), at, ..to(abi::EC_LINK) },
            Command::Win => to(abi::EC_WIN),
            Command::Sound(sound, at) => Self { text: EcStr::new(sound), at, ..to(abi::EC_SOUND) },
            Command::Music(sound) => Self { text: EcStr::new(sound), ..to(abi::EC_MUSIC) },
            Command::Cutscene(name) => Self { name, ..to(abi::EC_CUTSCENE) },
            Command::Dialogue(name) => Self { name, ..to(abi::EC_DIALOGUE) },
            Command::Travel(place) => Self { text: EcStr::new(place), ..to(abi::EC_TRAVEL) },
            Command::TakeKey(key) => Self { text: EcStr::new(key), ..to(abi::EC_TAKE_KEY) },
            Command::Flash(amount) => Self { amount, ..to(abi::EC_FLASH) },
            Command::SlideWall(cell, facing, amount) => {
                Self { cell, facing, amount, ..to(abi::EC_SLIDE_WALL) }
            }
            Command::Arrive(entity, at, facing) => Self { entity, at, facing, ..to(abi::EC_ARRIVE) },
            Command::SetWater(cell, amount) => Self { cell, amount, ..to(abi::EC_SET_WATER) },
            Command::Tint(colour, amount, entity) => {
                Self { text: EcStr::new(colour), amount, entity, ..to(abi::EC_TINT) }
            }
            Command::MarkSight(amount) => Self { amount, ..to(abi::EC_MARK_SIGHT) },
        }
    }
}

impl<Text> Command<Text> {
    /// What a command of the ABI stands for, given its `text`, unless its verb is unknown.
    pub fn from_abi(command: &EcCommand, text: Text) -> Option<Self> {
        let &EcCommand { entity, name, target, cell, at, amount, facing, .. } = command;
        Some(match command.verb {
            abi::EC_SPAWN => Self::Spawn(name, at, facing),
            abi::EC_REMOVE => Self::Remove(entity),
            abi::EC_DAMAGE if name != Name::NONE => Self::DamageOf(
                entity,
                if command.number == 0 { amount.into() } else { Number(command.number) },
                name,
            ),
            abi::EC_DAMAGE if command.number != 0 => Self::DamageBy(entity, Number(command.number)),
            abi::EC_DAMAGE => Self::Damage(entity, amount),
            abi::EC_TELEPORT => Self::Teleport(entity, at, facing),
            abi::EC_ATTACH => Self::Attach(entity),
            abi::EC_SIGNAL => Self::Signal(entity, name),
            abi::EC_SIGNAL_NAMED => Self::SignalNamed(target, name),
            abi::EC_USE_ENTITY => Self::Use(entity),
            abi::EC_USE_CELL => Self::UseCell(cell),
            abi::EC_SHOOT_CELL => Self::ShootCell(cell),
            abi::EC_WAKE_CELL => Self::WakeCell(cell),
            abi::EC_SET_DOOR => Self::SetDoor(cell, amount),
            abi::EC_SET_FLOOR => Self::SetFloor(cell, amount),
            abi::EC_CLEAR_CELL => Self::ClearCell(cell),
            abi::EC_SET_LIGHT => Self::SetLight(name, amount),
            abi::EC_SET_FLAG if command.number != 0 => Self::SetFlagTo(text, Number(command.number)),
            abi::EC_SET_FLAG => Self::SetFlag(text, amount),
            abi::EC_GIVE_KEY => Self::GiveKey(text),
            abi::EC_TOAST => Self::Toast(text),
            abi::EC_FADE => Self::Fade(amount),
            abi::EC_LINK => Self::Link(text, at),
            abi::EC_WIN => Self::Win,
            abi::EC_SOUND => Self::Sound(text, at),
            abi::EC_MUSIC => Self::Music(text),
            abi::EC_CUTSCENE => Self::Cutscene(name),
            abi::EC_DIALOGUE => Self::Dialogue(name),
            abi::EC_TRAVEL => Self::Travel(text),
            abi::EC_TAKE_KEY => Self::TakeKey(text),
            abi::EC_FLASH => Self::Flash(amount),
            abi::EC_SLIDE_WALL => Self::SlideWall(cell, facing, amount),
            abi::EC_ARRIVE => Self::Arrive(entity, at, facing),
            abi::EC_SET_WATER => Self::SetWater(cell, amount),
            abi::EC_TINT => Self::Tint(text, amount, entity),
            abi::EC_MARK_SIGHT => Self::MarkSight(amount),
            _ => return None,
        })
    }
}
