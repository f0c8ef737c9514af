//! Storeys as mods meet them: one that tells them apart, and one that was written before there were any.
#![allow(unsafe_code)]

use embercast_sim::Mods;
use gameplay_api::abi::{EC_CELL_HOLE, EC_CELL_SHAPED, EC_CELL_SOLID};
use gameplay_api::sdk::{Call, Command, Function, Registry, Walk};
use gameplay_api::{Angle, CellPos, Fixed, Value, Vec3};

use crate::kit::{Game, UPSTAIRS, room, rounded, stair, storeys, units};

fn place(x: i32, y: i32, z: i32) -> Vec3 {
    Vec3::new(units(x), units(y), units(z))
}

/// Runs the action `probe` of a mod as the player arrives.
fn probed(mods: &std::sync::Arc<Mods>, ground: &str, rest: &str) -> Game {
    let text = room(ground, rest);
    Game::open(mods, "kind hero : hero { any -> any on arrive (probe) }", &text)
        .unwrap_or_else(|it| panic!("{it}"))
}

mod flat {
    use super::*;

    struct Probe;

    impl Function for Probe {
        const NAME: &str = "probe";
        const HELP: &str = "Knows only columns and rows.";

        fn run(call: &mut Call) -> Option<Value> {
            let body = call.body();
            assert_eq!((call.here(), call.cell(body.at.cell()).low), (body.at.cell(), units(96)));
            assert!(
                call.cell(CellPos { x: 1, y: 2 }).is(EC_CELL_SOLID),
                "the wall beside it, and not the floor below that"
            );
            assert!(call.set_cell(CellPos { x: 1, y: 2 }, '.'));
            let hit = call.trace(body.eye(), place(384, 96, 0), 0)?;
            assert_eq!(hit.cell, CellPos { x: 5, y: 1 });
            call.queue(Command::ShootCell(hit.cell));
            None
        }
    }

    fn declare(registry: &mut Registry) {
        registry.function::<Probe>();
    }

    gameplay_api::entry!(id: "flat", version: "1.0.0", needs: "base", declare: declare);

    #[test]
    fn a_mod_that_knows_no_storeys_sees_its_own_and_can_hand_back_a_cell_of_another() {
        // SAFETY: the manifest comes from `entry!`.
        let mods = unsafe { embercast_loader::linked(&[&ENTRY]) }.unwrap();
        let rest = storeys(&["####### #.___.# #######"]) + UPSTAIRS + "legend.B.tile = 'breakable'";
        let game = probed(&mods, "####### #....B# #.#####", &rest);
        assert_eq!(game.sim.set_cells().collect::<Vec<_>>(), [(CellPos::new(1, 2, 1), '.')]);
        assert_eq!(game.sim.changed_cells().map(|it| it.cell).collect::<Vec<_>>(), [CellPos::new(5, 1, 0)]);
    }
}

mod stacked {
    use super::*;

    struct Probe;

    impl Function for Probe {
        const NAME: &str = "probe";
        const HELP: &str = "Asks all that there is to ask.";

        fn run(call: &mut Call) -> Option<Value> {
            assert_eq!((call.storeys(), call.level(1), call.level(2)), (2, Some(units(96)), None));
            assert_eq!(call.cell_at(place(96, 160, 100)), CellPos::new(1, 2, 1));
            assert_eq!(call.cell_at(place(160, 96, 100)), CellPos::new(2, 1, 0));
            let hole = call.cell(CellPos::new(2, 1, 1));
            assert_eq!((hole.is(EC_CELL_HOLE), hole.low, hole.high), (true, units(16), units(160)));
            assert!(call.cell(CellPos::new(8, 2, 1)).is(EC_CELL_SHAPED));

            let contact = call.contact(place(400, 160, 120), place(600, 160, 120), 0)?;
            assert_eq!((contact.cell, contact.normal.heading()), (CellPos::new(8, 2, 1), Angle(0xa000)));
            assert_eq!(call.contact(call.body().eye(), place(96, 96, 99), 0)?.normal, Vec3::up(-Fixed::ONE));

            let walk = Walk { from: call.body().at, to: place(480, 96, 0), ..Walk::default() };
            assert_eq!(call.walk(walk), Some(place(480, 96, 96)));
            let over_start = Walk { to: place(96, 160, 96), ..walk };
            assert_eq!(call.route(over_start).last(), Some(&place(96, 160, 96)));
            assert_eq!(call.route(Walk { range: units(128), ..over_start }), []);

            assert!(!call.make_hole(CellPos::new(3, 2, 1)) && !call.make_hole(CellPos::new(1, 2, 0)));
            assert!(call.make_hole(CellPos::new(1, 2, 1)));
            assert!(!call.add_decal("key", place(96, 96, 30), place(97, 96, 30), None));
            assert!(call.add_decal("key", place(96, 96, 30), place(0, 96, 30), None));
            assert!(call.add_decal("key", place(96, 96, 30), place(96, 0, 30), None));
            call.remove_decals(place(96, 64, 30), Fixed::ONE);
            None
        }
    }

    fn declare(registry: &mut Registry) {
        registry.storeys();
        registry.function::<Probe>();
    }

    gameplay_api::entry!(id: "stacked", version: "1.0.0", needs: "base", declare: declare);

    #[test]
    fn a_mod_can_ask_about_storeys_surfaces_and_walks_and_leave_marks() {
        // SAFETY: the manifest comes from `entry!`.
        let mods = unsafe { embercast_loader::linked(&[&ENTRY]) }.unwrap();
        let rest = storeys(&["########## ##_____..# #.......a# ##########"])
            + &stair()
            + "legend.a = { wall = true, shape = 'diagonal_southeast' }";
        let game = probed(&mods, "########## #.12345### #.######## ##########", &rest);
        assert_eq!(game.sim.decals().map(|it| rounded(it.at)).collect::<Vec<_>>(), [[64, 96, 30]]);
    }
}
