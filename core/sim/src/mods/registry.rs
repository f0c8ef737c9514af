//! Takes a mod's declarations, checks them, and copies them into [`Mods`].

use std::cell::RefCell;

use embercast_script::{Declared, Field, HudItem, InputAction, Signature};
use embercast_world::Source;
use gameplay_api::Type;
use gameplay_api::abi::*;

use super::entry::Declarer;
use super::{DamageCallbacks, Declare, KindTable, Mods, Report, Role, TileCallbacks, raw};
use crate::Action;

static REGISTRY: EcRegistry = EcRegistry {
    size: size_of::<EcRegistry>() as u64,
    controller,
    tile,
    function,
    script,
    game_tick,
    hud_item,
    action,
    refuse,
    button,
    damage_hook,
    report,
    kind_table,
    role,
    room_hook,
    screen,
    storeys,
};

thread_local! {
    /// While a mod's `declare` runs: the mods, of which it is the last, and the first reason to refuse it.
    static OPEN: RefCell<Option<(Mods, Option<Refusal>)>> = const { RefCell::new(None) };
}

/// Why a mod's declarations can't be taken. Each `what` is such as `controller`.
#[derive(Clone, Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Refusal {
    #[error("it declares a {what} that is null, or whose `size` is wrong")]
    Size { what: &'static str },
    #[error("it declares a string that is null, too long or not UTF-8")]
    Text,
    #[error("its {what} `{name}` must be named with a-z, 0-9 and `_`, and start with no digit")]
    Name { what: &'static str, name: String },
    #[error("it declares the {what} `{name}` twice")]
    Twice { what: &'static str, name: String },
    #[error("the fields of `{0}` are null, or more than {EC_MAX_FIELDS}")]
    Fields(String),
    #[error("its field `{0}` must be named like `speed` or `swim.flow`, in lower case")]
    FieldName(String),
    #[error("its field `{0}` has an unknown type, or is a list or a map that does not start empty")]
    FieldType(String),
    #[error("the parameters or the result of `{0}` have no known types")]
    Signature(String),
    #[error("its input action can't be called `{0}`; use a new word of a-z, 0-9 and `_`")]
    ActionName(String),
    #[error("its input action `{0}` is over the limit of {EC_MAX_ACTIONS} for all mods")]
    TooManyActions(String),
    #[error("its button `{0}` needs one bit, from `EC_WEAPON_1` up, that no other action has")]
    Button(String),
    #[error("it reports a field as `{0}`, which is the engine's own key; choose another")]
    ReportKey(String),
    #[error("it gives the role {0}, which this version of Embercast does not have")]
    Role(EcRole),
    /// The mod's own words.
    #[error("it failed to start: {0}")]
    Failed(String),
}

/// Runs the `declare` of the catalog's last mod.
pub(super) fn collect(mut mods: Mods, Declare(declarer): Declare) -> Result<Mods, Refusal> {
    if let Declarer::Guest(guest) = &declarer {
        mods.guests.push((mods.catalog.mods.len() - 1, guest.clone()));
    }
    OPEN.set(Some((mods, None)));
    // SAFETY: the function comes from a checked manifest, and the table is a constant.
    unsafe {
        match declarer {
            Declarer::Native(declare) => declare(&raw const REGISTRY),
            Declarer::Guest(guest) => guest.declare(&raw const REGISTRY),
        }
    }
    let (filled, refusal) = OPEN.take().unwrap_or_default();
    refusal.map_or(Ok(filled), Err)
}

/// Lets `add` work on the mods, given the place of the one that is declaring.
fn accept(
    registry: *const EcRegistry,
    add: impl FnOnce(&mut Mods, usize) -> Result<(), Refusal>,
) -> EcStatus {
    OPEN.with_borrow_mut(|open| {
        let Some((mods, refusal)) = open.as_mut().filter(|_| registry == &raw const REGISTRY) else {
            return EC_INVALID;
        };
        let Err(reason) = add(mods, mods.catalog.mods.len() - 1) else { return EC_OK };
        refusal.get_or_insert(reason);
        EC_INVALID
    })
}

/// Reads a declaration, which starts with its size and in which zeros are valid.
unsafe fn declaration<T: Copy>(what: &'static str, from: *const T) -> Result<T, Refusal> {
    // SAFETY: the mod vouches for its pointer.
    unsafe { raw::read(from.cast::<u64>()).and_then(|size| raw::read_sized(from, size)) }
        .ok_or(Refusal::Size { what })
}

unsafe fn string(text: EcStr) -> Result<String, Refusal> {
    // SAFETY: the mod vouches for its pointer.
    let text = unsafe { raw::text(text) };
    text.map(String::from).ok_or(Refusal::Text)
}

/// Whether scripts could write this as one word.
pub(super) fn is_word(name: &str) -> bool {
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(allowed)
}

unsafe fn field(field: EcField) -> Result<Field, Refusal> {
    // SAFETY: the mod vouches for its pointers.
    let (name, help) = unsafe { (string(field.name)?, string(field.help)?) };
    if !name.splitn(2, '.').all(is_word) {
        return Err(Refusal::FieldName(name));
    }
    let initial = field.initial.checked().filter(|initial| initial.contents().unwrap_or(0) == 0);
    let initial = initial.ok_or_else(|| Refusal::FieldType(name.clone()))?;
    Ok(Field { name, help, initial })
}

unsafe fn about<'a>(
    what: &'static str,
    about: EcAbout,
    owner: usize,
    mut earlier: impl Iterator<Item = &'a Declared>,
) -> Result<Declared, Refusal> {
    // SAFETY: the mod vouches for its pointers.
    let (name, help, fields) =
        unsafe { (string(about.name)?, string(about.help)?, raw::list(about.fields, about.field_count)) };
    if !is_word(&name) {
        return Err(Refusal::Name { what, name });
    }
    if earlier.any(|other| other.owner == owner && other.name == name) {
        return Err(Refusal::Twice { what, name });
    }
    let fields = fields.ok_or_else(|| Refusal::Fields(name.clone()))?;
    // SAFETY: as above.
    let fields = fields.into_iter().map(|listed| unsafe { field(listed) }).collect::<Result<_, _>>()?;
    Ok(Declared { owner, name, help, fields })
}

unsafe extern "C" fn controller(registry: *const EcRegistry, controller: *const EcController) -> EcStatus {
    accept(registry, |mods, owner| {
        // SAFETY: the mod vouches for its pointers.
        let given = unsafe { declaration("controller", controller) }?;
        // SAFETY: as above.
        let declared = unsafe { about("controller", given.about, owner, mods.catalog.controllers.iter()) }?;
        mods.catalog.controllers.push(declared);
        mods.controllers.push([given.think, given.react].map(|it| mods.callback(it)));
        Ok(())
    })
}

unsafe extern "C" fn tile(registry: *const EcRegistry, tile: *const EcTile) -> EcStatus {
    accept(registry, |mods, owner| {
        // SAFETY: the mod vouches for its pointers.
        let given = unsafe { declaration("tile behaviour", tile) }?;
        // SAFETY: as above.
        let declared =
            unsafe { about("tile behaviour", given.about, owner, mods.catalog.behaviours.iter()) }?;
        let [enter, stay, leave, used, shot, signal, tick] =
            [given.enter, given.stay, given.leave, given.used, given.shot, given.signal, given.tick]
                .map(|it| mods.callback(it));
        mods.catalog.behaviours.push(declared);
        mods.behaviours.push(TileCallbacks { enter, stay, leave, used, shot, signal, tick });
        Ok(())
    })
}

unsafe extern "C" fn function(registry: *const EcRegistry, function: *const EcFunction) -> EcStatus {
    accept(registry, |mods, owner| {
        // SAFETY: the mod vouches for its pointers.
        let given = unsafe { declaration("function", function) }?;
        let earlier = mods.catalog.functions.iter().map(|(declared, _)| declared);
        // SAFETY: as above.
        let (declared, codes) = unsafe {
            (
                about("function", given.about, owner, earlier)?,
                raw::list(given.parameters, given.parameter_count.into()),
            )
        };
        let result = Type::from_code(given.result);
        let parameters = codes
            .and_then(|codes| codes.into_iter().map(Type::from_code).collect())
            .filter(|_| result.is_some() || given.result == EC_TYPE_NONE)
            .ok_or_else(|| Refusal::Signature(declared.name.clone()))?;
        mods.catalog.functions.push((declared, Signature { parameters, result }));
        mods.functions.push(mods.callback(given.run));
        Ok(())
    })
}

unsafe extern "C" fn script(registry: *const EcRegistry, file: EcStr, text: EcStr) -> EcStatus {
    accept(registry, |mods, owner| {
        // SAFETY: the mod vouches for its pointers.
        let (file, text) = unsafe { (string(file)?, string(text)?) };
        let carrier = &mut mods.catalog.mods[owner];
        carrier.scripts.push(Source::new(format!("{}/{file}", carrier.id), text));
        Ok(())
    })
}

unsafe extern "C" fn screen(registry: *const EcRegistry, file: EcStr, text: EcStr) -> EcStatus {
    accept(registry, |mods, owner| {
        // SAFETY: the mod vouches for its pointers.
        let (file, text) = unsafe { (string(file)?, string(text)?) };
        let path = format!("{}/screens/{file}", mods.catalog.mods[owner].id);
        mods.screens.push((Some(owner), Source::new(path, text)));
        Ok(())
    })
}

unsafe extern "C" fn game_tick(registry: *const EcRegistry, tick: *const EcGameTick) -> EcStatus {
    accept(registry, |mods, owner| {
        // SAFETY: the mod vouches for its pointers.
        let given = unsafe { declaration("game tick", tick) }?;
        // SAFETY: as above.
        let declared = unsafe { about("game tick", given.about, owner, mods.catalog.game_ticks.iter()) }?;
        mods.catalog.game_ticks.push(declared);
        mods.game_ticks.push((owner, mods.callback(given.run)));
        Ok(())
    })
}

unsafe extern "C" fn hud_item(registry: *const EcRegistry, item: *const EcHudItem) -> EcStatus {
    accept(registry, |mods, _| {
        // SAFETY: the mod vouches for its pointers.
        let given = unsafe { declaration("HUD item", item) }?;
        // SAFETY: as above.
        let (field, label) = unsafe { (string(given.field)?, string(given.label)?) };
        let most = Some(given.most).filter(|most| *most > 0);
        let warlike = given.options & EC_WARLIKE != 0;
        let item = HudItem { field, label, most, warlike };
        if given.options & EC_SIGHT != 0 {
            mods.sight = Some(item);
            return Ok(());
        }
        let hud = &mut mods.catalog.hud;
        match hud.iter_mut().find(|earlier| earlier.field == item.field) {
            Some(earlier) => *earlier = item,
            None => hud.push(item),
        }
        Ok(())
    })
}

/// Reads an input action, which has no bit yet.
unsafe fn new_action(action: *const EcAction) -> Result<InputAction, Refusal> {
    // SAFETY: the mod vouches for its pointers.
    let given = unsafe { declaration("input action", action) }?;
    // SAFETY: as above.
    let (name, label, controls) =
        unsafe { (string(given.name)?, string(given.label)?, string(given.controls)?) };
    Ok(InputAction { name, label, controls, bit: 0 })
}

unsafe extern "C" fn action(registry: *const EcRegistry, action: *const EcAction) -> EcStatus {
    // SAFETY: the mod vouches for its pointers.
    accept(registry, |mods, _| mods.add_action(unsafe { new_action(action) }?))
}

unsafe extern "C" fn button(registry: *const EcRegistry, action: *const EcAction, bit: u32) -> EcStatus {
    accept(registry, |mods, _| {
        // SAFETY: the mod vouches for its pointers.
        let new = unsafe { new_action(action) }?;
        if !mods.is_new_action(&new.name)? {
            return Ok(());
        }
        let actions = &mut mods.catalog.actions;
        let place = bit.trailing_zeros();
        let is_taken = actions.iter().any(|earlier| u32::from(earlier.bit) == place);
        if !bit.is_power_of_two() || !Action::MODS_BUTTONS.contains(&place) || is_taken {
            return Err(Refusal::Button(new.name));
        }
        let bit = place as u8;
        actions.insert(actions.partition_point(|earlier| earlier.bit < bit), InputAction { bit, ..new });
        Ok(())
    })
}

unsafe extern "C" fn damage_hook(registry: *const EcRegistry, hook: *const EcDamageHook) -> EcStatus {
    accept(registry, |mods, owner| {
        // SAFETY: the mod vouches for its pointers.
        let given = unsafe { declaration("damage hook", hook) }?;
        // SAFETY: as above.
        let declared = unsafe { about("damage hook", given.about, owner, mods.catalog.damage_hooks.iter()) }?;
        mods.catalog.damage_hooks.push(declared);
        let [before, after] = [given.before, given.after].map(|it| mods.callback(it));
        mods.damage_hooks.push(DamageCallbacks { before, after });
        Ok(())
    })
}

unsafe extern "C" fn room_hook(registry: *const EcRegistry, hook: *const EcRoomHook) -> EcStatus {
    accept(registry, |mods, owner| {
        // SAFETY: the mod vouches for its pointers.
        let given = unsafe { declaration("room hook", hook) }?;
        // SAFETY: as above.
        let declared = unsafe { about("room hook", given.about, owner, mods.catalog.room_hooks.iter()) }?;
        mods.catalog.room_hooks.push(declared);
        mods.room_hooks.push([given.arrive, given.depart].map(|it| mods.callback(it)));
        Ok(())
    })
}

unsafe extern "C" fn report(registry: *const EcRegistry, report: *const EcReport) -> EcStatus {
    accept(registry, |mods, _| {
        // SAFETY: the mod vouches for its pointers.
        let given = unsafe { declaration("report", report) }?;
        // SAFETY: as above.
        let (reported, key, label) =
            unsafe { (field(given.field)?, string(given.key)?, string(given.label)?) };
        if Report::TAKEN_KEYS.contains(&key.as_str()) {
            return Err(Refusal::ReportKey(key));
        }
        mods.reports.push(Report {
            field: reported.name,
            absent: reported.initial,
            key: Some(key).filter(|key| !key.is_empty()),
            label: Some(label).filter(|label| !label.is_empty()),
            in_hash: given.options & EC_IN_HASH != 0,
            warlike: given.options & EC_WARLIKE_REPORT != 0,
        });
        Ok(())
    })
}

unsafe extern "C" fn kind_table(registry: *const EcRegistry, table: *const EcKindTable) -> EcStatus {
    accept(registry, |mods, _| {
        // SAFETY: the mod vouches for its pointers.
        let given = unsafe { declaration("table", table) }?;
        // SAFETY: as above.
        let [name, noun, field, like] =
            [given.name, given.noun, given.field, given.like].map(|text| unsafe { string(text) });
        let table = KindTable { name: name?, noun: noun?, field: field?, like: like? };
        if !is_word(&table.name) {
            return Err(Refusal::Name { what: "table", name: table.name });
        }
        mods.kind_tables.retain(|earlier| earlier.name != table.name);
        mods.kind_tables.push(table);
        Ok(())
    })
}

unsafe extern "C" fn role(registry: *const EcRegistry, role: EcRole, name: EcStr) -> EcStatus {
    accept(registry, |mods, _| {
        // SAFETY: the mod vouches for its pointer.
        let name = unsafe { string(name) }?;
        mods.roles.insert(Role::from_abi(role).ok_or(Refusal::Role(role))?, name);
        Ok(())
    })
}

unsafe extern "C" fn storeys(registry: *const EcRegistry) -> EcStatus {
    accept(registry, |mods, owner| {
        mods.knowing_storeys.push(owner);
        Ok(())
    })
}

unsafe extern "C" fn refuse(registry: *const EcRegistry, reason: EcStr) -> EcStatus {
    // SAFETY: the mod vouches for its pointer.
    accept(registry, |_, _| Err(Refusal::Failed(unsafe { string(reason) }?)))
}
