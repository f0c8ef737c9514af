//! A callback's safe view of its call and of the host's functions.
#![allow(unsafe_code)]

pub(super) mod rules;
mod screens;
pub(super) mod space;
#[cfg(test)]
mod tests;

use super::{Answer, Body, Cell, Command, Hit, Input, Key, panics};
use crate::abi::{self, EcCall, EcCommand, EcHost, EcNotes, EcStr, EcValue};
use crate::{CellPos, Entity, Fixed, Name, Number, Value, Vec3};

/// One call of a callback: its entity, its cell, and the way to the rest of the world.
#[derive(Debug)]
pub struct Call {
    /// Valid, with all that it points to, for as long as this lives: only `guarded` makes one, and lends it.
    raw: *mut EcCall,
}

/// Calls a host function, and gives whether it answered `EC_OK`.
macro_rules! ask {
    ($call:ident.$function:ident($($argument:expr),*)) => {{
        let function = $call.host().$function;
        // SAFETY: the call is live, and each use passes pointers to values of the declared types and sizes.
        is_ok(unsafe { function($call.raw, $($argument),*) })
    }};
}

pub(super) const fn is_ok(status: abi::EcStatus) -> bool {
    status == abi::EC_OK
}

impl Call {
    /// Runs a callback, and turns a panic into a fault.
    ///
    /// # Safety
    ///
    /// `raw` must be what the host has just passed to a callback.
    #[inline]
    pub(super) unsafe fn guarded(
        raw: *mut EcCall,
        callback: impl FnOnce(&mut Self) -> Answer,
    ) -> abi::EcAnswer {
        // SAFETY: every host's call starts with its size and its table, and every table with its size and `fault`.
        unsafe {
            let host = (*raw).host;
            if (*raw).size < size_of::<EcCall>() as u64 || (*host).size < size_of::<EcHost>() as u64 {
                ((*host).fault)(raw, EcStr::new(super::HOST_TOO_OLD));
                return abi::EC_NONE;
            }
        }
        let mut call = Self { raw };
        // SAFETY: the caller vouches for it.
        match unsafe { panics::running_for(panics::Caller::Call(raw), || callback(&mut call)) } {
            Ok(Answer::None) => abi::EC_NONE,
            Ok(Answer::Event) => abi::EC_EVENT,
            Ok(Answer::Fail) => abi::EC_FAIL,
            Err(words) => {
                call.fault(&words);
                abi::EC_NONE
            }
        }
    }

    #[inline]
    fn raw(&self) -> &EcCall {
        // SAFETY: the call is live, and the host does not write it meanwhile.
        unsafe { &*self.raw }
    }

    #[inline]
    fn host(&self) -> &EcHost {
        // SAFETY: a live call points to the host's table.
        unsafe { &*self.raw().host }
    }

    /// The table of an extension, and the call to pass to its functions.
    ///
    /// # Safety
    ///
    /// `T` must be the table that goes by this name.
    ///
    /// # Panics
    ///
    /// If the host has none such, or a shorter one.
    pub(super) unsafe fn table<T>(&self, name: &str) -> (&T, *mut EcCall) {
        // SAFETY: the call is live, and every table starts with its size.
        unsafe {
            let table = (self.host().extension)(self.raw, EcStr::new(name));
            let size = table.cast::<u64>().as_ref().copied().unwrap_or_default();
            assert!(size >= size_of::<T>() as u64, "{}", super::HOST_TOO_OLD);
            (&*table.cast::<T>(), self.raw)
        }
    }

    pub(super) fn set_result(&mut self, result: Value) {
        // SAFETY: the call is live, and `result` is the callback's to write.
        unsafe { (*self.raw).result = result.into() }
    }

    /// The controller's entity, the tile's visitor or the script's owner.
    #[inline]
    pub fn entity(&self) -> Entity {
        self.raw().entity
    }

    /// The player.
    pub fn player(&self) -> Entity {
        self.raw().player
    }

    /// The tile's cell, or else the cell under the entity's middle.
    #[inline]
    pub fn here(&self) -> CellPos {
        self.raw().cell
    }

    /// The signal, in [`Tile::signal`](super::Tile::signal).
    pub fn signal(&self) -> Name {
        self.raw().signal
    }

    /// How many ticks the entity has been in its state; 1 in its first.
    pub fn state_ticks(&self) -> u32 {
        self.raw().state_ticks
    }

    /// The skill level: 1 (easy), 2 or 3.
    pub fn skill(&self) -> u32 {
        self.raw().skill
    }

    /// Whether nothing may attack in this game.
    pub fn peaceful(&self) -> bool {
        self.raw().peaceful != 0
    }

    /// Whether an input action, the engine's or any mod's, is down.
    pub fn held(&self, action: Name) -> bool {
        let mut states = 0;
        ask!(self.action(action, &raw mut states)) && states & abi::EC_HELD != 0
    }

    /// Whether an input action went down since the last tick.
    pub fn pressed(&self, action: Name) -> bool {
        let mut states = 0;
        ask!(self.action(action, &raw mut states)) && states & abi::EC_PRESSED != 0
    }

    /// This tick's input.
    pub fn input(&self) -> Input {
        // SAFETY: a live call points to the input.
        unsafe { *self.raw().input }
    }

    /// A function's argument, from 0.
    ///
    /// # Panics
    ///
    /// If the function declared no such parameter.
    pub fn argument<T: From<Value>>(&self, index: u32) -> T {
        assert!(index < self.raw().argument_count, "there is no argument {index}");
        // SAFETY: a live call points to `argument_count` values.
        let argument = unsafe { *self.raw().arguments.add(index as usize) };
        argument.checked().expect("the host passes known types").into()
    }

    /// The body of the call's entity.
    #[inline]
    pub fn body(&self) -> Body {
        // SAFETY: a live call points to a body.
        unsafe { *self.raw().body }
    }

    /// That body, to write its `vel`, `drift`, `facing`, `pitch`, `EC_HUGS_GROUND` or `EC_FALLING`.
    #[inline]
    pub fn body_mut(&mut self) -> &mut Body {
        // SAFETY: a live call points to a body that is the callback's alone.
        unsafe { &mut *self.raw().body }
    }

    /// Another entity's body, unless it is gone.
    pub fn body_of(&self, entity: Entity) -> Option<Body> {
        let mut body = Body::default();
        ask!(self.body(entity, &raw mut body, size_of::<Body>() as u64)).then_some(body)
    }

    /// A field of the call's entity, or the script's argument for it. Zero if it has none such.
    pub fn get<T: From<Value> + Default>(&self, key: Key<T>) -> T {
        self.get_from(self.entity(), key).unwrap_or_default()
    }

    /// A field of any entity, if it is there and has one such.
    pub fn get_from<T: From<Value>>(&self, entity: Entity, key: Key<T>) -> Option<T> {
        let mut value = EcValue::default();
        ask!(self.get(entity, key.index, &raw mut value)).then(|| value.checked())?.map(T::from)
    }

    /// What a kind's field starts as, if there is such a kind and it has one such.
    pub fn get_kind<T: From<Value>>(&self, kind: Name, key: Key<T>) -> Option<T> {
        let mut value = EcValue::default();
        ask!(self.get_kind(kind, key.index, &raw mut value)).then(|| value.checked())?.map(T::from)
    }

    /// Writes a field of the call's entity, and gives whether it has one such.
    pub fn set<T: Into<Value>>(&mut self, key: Key<T>, value: T) -> bool {
        let value = EcValue::from(value.into());
        ask!(self.set(key.index, &raw const value))
    }

    /// A field of the call's cell. Zero if its tile gives none such.
    pub fn get_here<T: From<Value> + Default>(&self, key: Key<T>) -> T {
        self.get_at(self.here(), key).unwrap_or_default()
    }

    /// A field of any cell, if its tile gives it a value.
    pub fn get_at<T: From<Value>>(&self, cell: CellPos, key: Key<T>) -> Option<T> {
        let mut value = EcValue::default();
        ask!(self.get_cell(cell, key.index, &raw mut value)).then(|| value.checked())?.map(T::from)
    }

    /// Writes a field of the call's cell.
    ///
    /// # Panics
    ///
    /// Outside a tile behaviour.
    pub fn set_here<T: Into<Value>>(&mut self, key: Key<T>, value: T) {
        let value = EcValue::from(value.into());
        assert!(ask!(self.set_cell(key.index, &raw const value)), "only a tile behaviour writes its cell");
    }

    /// A cell, inside the room or not.
    pub fn cell(&self, at: CellPos) -> Cell {
        let mut cell = Cell::default();
        ask!(self.cell(at, &raw mut cell, size_of::<Cell>() as u64));
        cell
    }

    /// Whether a cell has a property, such as `climbable`.
    pub fn has_property(&self, cell: CellPos, property: Name) -> bool {
        ask!(self.has_property(cell, property))
    }

    /// The floor under the call's body if it were at a place, unless it would not fit there even a step up.
    pub fn floor_at(&self, at: Vec3) -> Option<Fixed> {
        let mut floor = Fixed::ZERO;
        ask!(self.fits(at, &raw mut floor)).then_some(floor)
    }

    /// Where the grid stops a straight line, if it does. `options` may be `EC_THROUGH_GLASS`.
    pub fn trace(&self, from: Vec3, to: Vec3, options: u32) -> Option<Hit> {
        let mut hit = Hit::default();
        ask!(self.trace(from, to, options, &raw mut hit)).then_some(hit)
    }

    /// The entities whose boxes overlap a square around `at`, at any height: as many as `room` holds.
    pub fn nearby<'a>(&self, at: Vec3, half_width: Fixed, room: &'a mut [Entity]) -> &'a [Entity] {
        let mut count = room.len().min(1 << 16) as u32;
        let listed = ask!(self.nearby(at, half_width, room.as_mut_ptr(), &raw mut count));
        if listed { &room[..count as usize] } else { &[] }
    }

    /// All the entities that [`nearby`](Self::nearby) finds, however many, each with its body.
    pub fn all_nearby(&self, at: Vec3, half_width: Fixed) -> Vec<(Entity, Body)> {
        let mut room = vec![Entity::NOBODY; 256];
        if self.nearby(at, half_width, &mut room).len() == 256 {
            room.resize(1 << 16, Entity::NOBODY);
        }
        let found = self.nearby(at, half_width, &mut room).iter();
        found.filter_map(|entity| Some((*entity, self.body_of(*entity)?))).collect()
    }

    /// The next of the game's random numbers.
    pub fn random(&mut self) -> u32 {
        let mut drawn = 0;
        ask!(self.random(&raw mut drawn));
        drawn
    }

    /// The name that a text stands for. Unlike [`Name::of`], it tells the engine the spelling, which a name needs if it is
    /// to be shown, or to be a sprite's or a sound's.
    pub fn name(&self, text: &str) -> Name {
        let mut name = Name::NONE;
        ask!(self.name(EcStr::new(text), &raw mut name));
        name
    }

    /// How a name from a script, a room or [`name`](Self::name) is spelt.
    pub fn spelling(&self, name: Name) -> Option<String> {
        let mut text = EcStr::default();
        ask!(self.spelling(name, &raw mut text)).then(|| {
            // SAFETY: the host answered with bytes that last for the call.
            String::from_utf8_lossy(unsafe { std::slice::from_raw_parts(text.bytes, text.length as usize) })
                .into()
        })
    }

    /// One of the game's flags.
    pub fn flag(&self, flag: Name) -> Number {
        let mut value = EcValue::default();
        ask!(self.flag(flag, &raw mut value));
        Number(value.word)
    }

    /// Whether the player has a key.
    pub fn has_key(&self, key: Name) -> bool {
        ask!(self.has_key(key))
    }

    /// Queues a change to the world, and gives whether it was accepted: its entity or its cell must exist.
    pub fn queue(&mut self, command: Command<&str>) -> bool {
        let command = EcCommand::from(command);
        ask!(self.queue(&raw const command))
    }

    /// Reports a bug. The host pauses the game, and names the mod, the callback and the entity.
    pub fn fault(&mut self, message: &str) {
        ask!(self.fault(EcStr::new(message)));
    }

    /// Adds a line to the entity's story in the trace.
    pub fn note(&self, text: &str) {
        // SAFETY: the call is live, and the host answers this name with null or an `EcNotes`.
        unsafe {
            let table = (self.host().extension)(self.raw, EcStr::new("embercast.notes"));
            if let Some(notes) = table.cast::<EcNotes>().as_ref() {
                (notes.note)(self.raw, EcStr::new(text));
            }
        }
    }
}

impl Body {
    /// Whether it has any of these body flags.
    #[inline]
    pub const fn is(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    /// Its eyes, which are at four fifths of its height.
    pub fn eye(&self) -> Vec3 {
        self.at + Vec3::up(Fixed(self.height.0 / 5 * 4))
    }

    /// The share of the way from one place to another at which a straight line is first inside its box.
    pub fn crossed(&self, from: Vec3, to: Vec3) -> Option<Fixed> {
        let corner = Vec3::new(self.half_width, self.half_width, Fixed::ZERO);
        from.enters(to, self.at - corner, self.at + corner + Vec3::up(self.height))
    }

    /// The middle of its box.
    pub const fn middle(&self) -> Vec3 {
        Vec3::new(self.at.x, self.at.y, Fixed(self.at.z.0.saturating_add(self.height.0 / 2)))
    }
}

impl Cell {
    /// Whether it has any of these cell flags.
    pub const fn is(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }
}
