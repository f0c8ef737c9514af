//! A library has what scripts have: lists and maps, spawns with values, and the player's coming and going.

use std::sync::{Arc, LazyLock};

use embercast_sim::Mods;
use gameplay_api::sdk::{Call, Command, Field, Function, List, Map, Registry, RoomHook, Spawn};
use gameplay_api::{Entity, Fixed, Name, Type, Value, entry, fields};

use crate::kit::{Game, room};

fields! {
    FIELDS:
    /// How often each room has been entered.
    VISITS: Map<Name, i32> = "diary.visits", Map::EMPTY;
    /// How big a pup is.
    SIZE: i32 = "girth", 0;
}

struct Diary;

impl RoomHook for Diary {
    const NAME: &str = "diary";
    const HELP: &str = "Counts the visits to each room.";
    const FIELDS: &[Field] = FIELDS;

    fn arrive(call: &mut Call) {
        let mut visits = call.entries(call.get(VISITS));
        match visits.iter_mut().find(|(room, _)| *room == call.room()) {
            Some((_, count)) => *count += 1,
            None => visits.push((call.room(), 1)),
        }
        let visits = call.map(&visits).unwrap();
        call.set(VISITS, visits);
    }

    fn depart(call: &mut Call) {
        assert_eq!(call.map(&[(1, 2), (1, 3)]), None, "a key comes twice");
        assert_eq!(call.list(&[0; 4097]), None, "it is too long");
        assert!(
            !call.set(
                VISITS,
                Value::Map(gameplay_api::Element::Name, gameplay_api::Element::Number, 7).into()
            )
        );
        call.queue(Command::SetFlag("left", Fixed::ONE));
    }
}

struct Litter;

impl Function for Litter {
    const NAME: &str = "litter";
    const HELP: &str = "Spawns a pup of each size, and gives those that fit.";
    const FIELDS: &[Field] = FIELDS;
    const PARAMETERS: &[Type] = &[List::<i32>::TYPE];
    const RESULT: Option<Type> = Some(List::<Entity>::TYPE);

    fn run(call: &mut Call) -> Option<Value> {
        let body = call.body();
        let pup = Spawn::new(Name::of("pup"), body.at + body.facing.step(Fixed::CELL), body.facing);
        let sizes: Vec<i32> = call.items(call.argument(0));
        let pups: Vec<Entity> =
            sizes.into_iter().filter_map(|size| call.spawn(&pup.clone().with(SIZE, size))).collect();
        let who = call.identity(pups[0]).unwrap();
        assert_eq!([who.kind, who.state, who.cast], ["pup", "stand", "monster"].map(Name::of));
        assert!(call.is_a(pups[0], Name::of("dummy")) && !call.is_a(pups[0], Name::of("guard")));
        let size = call.get_from(pups[0], SIZE).unwrap();
        call.set_on(pups[0], SIZE, size * 10);
        call.list(&pups).map(Value::from)
    }
}

fn declare(registry: &mut Registry) {
    registry.room_hook::<Diary>();
    registry.function::<Litter>();
}

entry!(id: "kennel", version: "1.0.0", needs: "", declare: declare);

// SAFETY: the manifest comes from `entry!`.
#[allow(unsafe_code)]
static MODS: LazyLock<Arc<Mods>> = LazyLock::new(|| unsafe { embercast_loader::linked(&[&ENTRY]) }.unwrap());

fn last_toast(game: &Game) -> &str {
    game.sim.toasts().last().unwrap().0
}

#[test]
fn a_room_hook_keeps_a_map_through_rooms_and_saves_and_scripts_read_it() {
    let script = "game { on tick [pressed(use)] (toast(\"{player.diary.visits}\")) }";
    let mut game = Game::open(&MODS, script, &room("##### #..O# #####", "legend.O.portal = 'yard'")).unwrap();
    game.shelf
        .texts
        .borrow_mut()
        .insert("yard".into(), room("##### #..O# #####", "legend.O.portal = 'room'"));
    game.play("30 forward, 90 wait").reload().play("30 forward, 90 wait").reload().play("1 use");
    assert_eq!((last_toast(&game), game.flag("left")), ("room: 2, yard: 1", 1));
}

#[test]
fn a_library_spawns_with_values_though_their_first_values_call_a_library() {
    let script = "kind pup : dummy { var girth = 0  var armed = has_weapon(pistol) }
        game { on start (let pups = litter([2, 3]), toast(\"{pups[0].girth} {pups[1].girth} {length(pups)}\")) }";
    assert_eq!(last_toast(&Game::open(&MODS, script, &room("##### #...# #####", "")).unwrap()), "20 3 2");
}
