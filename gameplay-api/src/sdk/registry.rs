//! Declaring a mod's parts to the host, each behind a C callback that catches panics.
#![allow(unsafe_code)]

use super::{
    Answer, Call, Controller, DamageHook, Field, Function, GameTick, Mod, Report, RoomHook, Tile, panics,
};
use crate::Type;
use crate::abi::{
    self, EcAbout, EcAction, EcAnswer, EcCall, EcController, EcDamageHook, EcField, EcFunction, EcGameTick,
    EcHudItem, EcKindTable, EcRegistry, EcReport, EcRole, EcRoomHook, EcStr, EcTile,
};

/// What a mod declares its parts through. If the host refuses one, the mod does not load, and the host says why.
#[derive(Debug)]
pub struct Registry {
    /// Valid for as long as this lives: only `declare` makes one, and lends it.
    raw: *const EcRegistry,
}

/// The C callback that runs `$run` for the type parameter `T: $bound`.
macro_rules! callback {
    ($bound:ident, $run:expr) => {{
        unsafe extern "C" fn callback<T: $bound>(call: *mut EcCall) -> EcAnswer {
            // SAFETY: only the host calls this, with a live call.
            unsafe { Call::guarded(call, $run) }
        }
        Some(callback::<T> as unsafe extern "C" fn(*mut EcCall) -> EcAnswer)
    }};
}

/// Makes a callback that has nothing to say answer `Answer::None`.
fn quietly(run: impl FnOnce(&mut Call)) -> impl FnOnce(&mut Call) -> Answer {
    |call| {
        run(call);
        Answer::None
    }
}

fn list(fields: &[Field]) -> Vec<EcField> {
    let entry = |field: &Field| EcField {
        name: EcStr::new(field.name),
        help: EcStr::new(field.help.trim()),
        initial: (field.initial)().into(),
    };
    fields.iter().map(entry).collect()
}

fn about(name: &str, help: &str, fields: &[EcField]) -> EcAbout {
    EcAbout {
        name: EcStr::new(name),
        help: EcStr::new(help),
        fields: fields.as_ptr(),
        field_count: fields.len() as u64,
    }
}

impl Registry {
    /// Adds a controller.
    pub fn controller<T: Controller>(&mut self) {
        let fields = list(T::FIELDS);
        let controller = EcController {
            size: size_of::<EcController>() as u64,
            about: about(T::NAME, T::HELP, &fields),
            think: callback!(Controller, T::think).filter(|_| T::THINKS),
            react: callback!(Controller, T::react).filter(|_| T::REACTS),
        };
        // SAFETY: the registry is live, and all that the declaration points to outlives the call.
        unsafe { ((*self.raw).controller)(self.raw, &raw const controller) };
    }

    /// Adds a tile behaviour.
    pub fn tile<T: Tile>(&mut self) {
        let fields = list(T::FIELDS);
        let tile = EcTile {
            size: size_of::<EcTile>() as u64,
            about: about(T::NAME, T::HELP, &fields),
            enter: callback!(Tile, quietly(T::enter)),
            stay: callback!(Tile, quietly(T::stay)),
            leave: callback!(Tile, quietly(T::leave)),
            used: callback!(Tile, quietly(T::used)).filter(|_| T::USABLE),
            shot: callback!(Tile, quietly(T::shot)),
            signal: callback!(Tile, quietly(T::signal)),
            tick: callback!(Tile, quietly(T::tick)),
        };
        // SAFETY: the registry is live, and all that the declaration points to outlives the call.
        unsafe { ((*self.raw).tile)(self.raw, &raw const tile) };
    }

    /// Adds an action or a function for scripts.
    pub fn function<T: Function>(&mut self) {
        fn run<T: Function>(call: &mut Call) {
            if let Some(result) = T::run(call) {
                call.set_result(result);
            }
        }
        let fields = list(T::FIELDS);
        let parameters: Vec<u32> = T::PARAMETERS.iter().map(|ty| ty.code()).collect();
        let function = EcFunction {
            size: size_of::<EcFunction>() as u64,
            about: about(T::NAME, T::HELP, &fields),
            parameters: parameters.as_ptr(),
            parameter_count: parameters.len() as u32,
            result: T::RESULT.map_or(abi::EC_TYPE_NONE, Type::code),
            run: callback!(Function, quietly(run::<T>)),
        };
        // SAFETY: the registry is live, and all that the declaration points to outlives the call.
        unsafe { ((*self.raw).function)(self.raw, &raw const function) };
    }

    /// Adds work that is done once a tick.
    pub fn game_tick<T: GameTick>(&mut self) {
        let fields = list(T::FIELDS);
        let tick = EcGameTick {
            size: size_of::<EcGameTick>() as u64,
            about: about(T::NAME, T::HELP, &fields),
            run: callback!(GameTick, quietly(T::tick)),
        };
        // SAFETY: the registry is live, and all that the declaration points to outlives the call.
        unsafe { ((*self.raw).game_tick)(self.raw, &raw const tick) };
    }

    /// Shows one of the player's fields on the HUD: as a bar that `most` fills, or at 0 as a counter.
    /// `options` may be `EC_WARLIKE` or `EC_SIGHT`.
    pub fn hud_item(&mut self, field: &str, label: &str, most: i32, options: u32) {
        let field = EcStr::new(field);
        let label = EcStr::new(label);
        let item = EcHudItem { size: size_of::<EcHudItem>() as u64, field, label, most, options };
        // SAFETY: the registry is live, and both strings outlive the call.
        unsafe { ((*self.raw).hud_item)(self.raw, &raw const item) };
    }

    /// Adds an input action, which starts out on these controls, such as `G PadNorth`.
    pub fn action(&mut self, name: &str, label: &str, controls: &str) {
        let [name, label, controls] = [name, label, controls].map(EcStr::new);
        let action = EcAction { size: size_of::<EcAction>() as u64, name, label, controls };
        // SAFETY: the registry is live, and the strings outlive the call.
        unsafe { ((*self.raw).action)(self.raw, &raw const action) };
    }

    /// Adds an input action that is also one bit of [`Input`](super::Input), from `EC_WEAPON_1` up.
    pub fn button(&mut self, name: &str, label: &str, controls: &str, bit: u32) {
        let [name, label, controls] = [name, label, controls].map(EcStr::new);
        let action = EcAction { size: size_of::<EcAction>() as u64, name, label, controls };
        // SAFETY: the registry is live, and the strings outlive the call.
        unsafe { ((*self.raw).button)(self.raw, &raw const action, bit) };
    }

    /// Adds work that is done whenever an entity takes damage.
    pub fn damage_hook<T: DamageHook>(&mut self) {
        fn before<T: DamageHook>(call: &mut Call) {
            let amount = T::before(call, call.argument(0), call.argument(1));
            call.set_result(amount.into());
        }
        fn after<T: DamageHook>(call: &mut Call) {
            T::after(call, call.argument(0), call.argument(1));
        }
        let fields = list(T::FIELDS);
        let hook = EcDamageHook {
            size: size_of::<EcDamageHook>() as u64,
            about: about(T::NAME, T::HELP, &fields),
            before: callback!(DamageHook, quietly(before::<T>)),
            after: callback!(DamageHook, quietly(after::<T>)),
        };
        // SAFETY: the registry is live, and all that the declaration points to outlives the call.
        unsafe { ((*self.raw).damage_hook)(self.raw, &raw const hook) };
    }

    /// Adds work that is done when the player enters or leaves a room.
    pub fn room_hook<T: RoomHook>(&mut self) {
        let fields = list(T::FIELDS);
        let hook = EcRoomHook {
            size: size_of::<EcRoomHook>() as u64,
            about: about(T::NAME, T::HELP, &fields),
            arrive: callback!(RoomHook, quietly(T::arrive)),
            depart: callback!(RoomHook, quietly(T::depart)),
        };
        // SAFETY: the registry is live, and all that the declaration points to outlives the call.
        unsafe { ((*self.raw).room_hook)(self.raw, &raw const hook) };
    }

    /// Has one of the player's fields reported.
    pub fn report(&mut self, report: Report<'_>) {
        self.report_with(report, 0);
    }

    /// As [`report`](Self::report), but the end screen of a peaceful game goes without it while its value is `absent`.
    pub fn warlike_report(&mut self, report: Report<'_>) {
        self.report_with(report, abi::EC_WARLIKE_REPORT);
    }

    fn report_with(&mut self, report: Report<'_>, options: u32) {
        let report = EcReport {
            size: size_of::<EcReport>() as u64,
            field: EcField {
                name: EcStr::new(report.field),
                help: EcStr::default(),
                initial: report.absent.into(),
            },
            key: EcStr::new(report.key),
            label: EcStr::new(report.label),
            options: if report.in_hash { options | abi::EC_IN_HASH } else { options },
            reserved: 0,
        };
        // SAFETY: the registry is live, and the strings outlive the call.
        unsafe { ((*self.raw).report)(self.raw, &raw const report) };
    }

    /// Adds a table such as `weapons` to `game.toml`, in which a project tunes the kinds that declare `field`.
    /// `noun` is what messages call one of them, and `like` is the kind that the studio makes a new one from.
    pub fn kind_table(&mut self, name: &str, noun: &str, field: &str, like: &str) {
        let [name, noun, field, like] = [name, noun, field, like].map(EcStr::new);
        let table = EcKindTable { size: size_of::<EcKindTable>() as u64, name, noun, field, like };
        // SAFETY: the registry is live, and the strings outlive the call.
        unsafe { ((*self.raw).kind_table)(self.raw, &raw const table) };
    }

    /// Gives a part of the engine, such as `EC_ROLE_DOOR`, the name of the field or the tile type that it needs.
    pub fn role(&mut self, role: EcRole, name: &str) {
        // SAFETY: the registry is live, and the string outlives the call.
        unsafe { ((*self.raw).role)(self.raw, role, EcStr::new(name)) };
    }

    /// Says that the mod tells storeys apart: each cell that it gives or gets has its storey, and it finds a place's
    /// cell with [`Call::cell_at`]. Without this a cell means the one at the height of the call's tile or entity.
    pub fn storeys(&mut self) {
        // SAFETY: the registry is live.
        unsafe { ((*self.raw).storeys)(self.raw) };
    }

    /// Adds a script. `file` is what its errors call it.
    pub fn script(&mut self, file: &str, text: &str) {
        // SAFETY: the registry is live, and both strings outlive the call.
        unsafe { ((*self.raw).script)(self.raw, EcStr::new(file), EcStr::new(text)) };
    }

    /// Adds a screen. `file`, such as `hud.toml`, gives it its name.
    pub fn screen(&mut self, file: &str, text: &str) {
        // SAFETY: the registry is live, and both strings outlive the call.
        unsafe { ((*self.raw).screen)(self.raw, EcStr::new(file), EcStr::new(text)) };
    }
}

/// The `declare` of the manifest of `M`.
pub(super) unsafe extern "C" fn declare<M: Mod>(raw: *const EcRegistry) {
    // SAFETY: only the host calls this, and every host's registry has its size and `refuse`.
    unsafe {
        if (*raw).size < size_of::<EcRegistry>() as u64 {
            ((*raw).refuse)(raw, EcStr::new(super::HOST_TOO_OLD));
            return;
        }
    }
    // SAFETY: only the host calls this, with a live registry.
    unsafe {
        if let Err(words) =
            panics::running_for(panics::Caller::Registry(raw), || M::declare(&mut Registry { raw }))
        {
            ((*raw).refuse)(raw, EcStr::new(&words));
        }
    }
}
