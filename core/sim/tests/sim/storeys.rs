//! What floors keep apart, and what cells do on a storey.

use gameplay_api::{CellPos, Fixed};

use crate::kit::{Game, UPSTAIRS, cast, mistake, room, storeys, walled};

const HALL: &str = "####### #.....# #######";

#[test]
fn a_floor_stops_pick_ups_and_triggers() {
    let things = cast("treasure a 3.5 1.5 storey = 1 | trigger b 4.5 1.5 storey = 1, do = 'flag.met = 1'");
    for (spawn, z, met) in [("", 0, 0), (UPSTAIRS, 96, 1)] {
        let mut game = Game::house(HALL, HALL, &format!("{spawn}{things}"));
        game.play("20 forward, 1 forward jump, 70 forward");
        assert_eq!((game.feet(), game.flag("met")), ([368, 96, z], met));
        assert_eq!(game.sim.player().storey() as i32, met);
    }
    let mut game = Game::house(HALL, HALL, &format!("{UPSTAIRS}{things}"));
    assert_eq!(game.play("90 forward").sim.player().count("score"), 100);
}

#[test]
fn an_area_reaches_through_a_hole_and_not_through_a_floor() {
    let script = "kind aura { ghost floats state on { active touch hits hero box 16 200 } on -> on on found touch (flag.met = 1) }";
    for (upstairs, met) in [(HALL, 0), ("####### #._...# #######", 1)] {
        let rest = storeys(&[upstairs])
            + "spawn.start = { at = [1.9, 1.5], storey = 1 }\n"
            + &cast("aura it 2.3 1.5");
        assert_eq!(Game::scripted(script, HALL, &rest).play("5 wait").flag("met"), met, "{upstairs}");
    }
}

#[test]
fn a_floor_stops_sight_noise_and_blasts_and_an_opening_does_not() {
    for (upstairs, is_open) in [(HALL, false), ("####### #____.# #######", true)] {
        let guard = cast("guard it 5.3 1.5 storey = 1, facing = 'east'");
        let mut game = Game::house(HALL, upstairs, &guard);
        assert_eq!(game.play("1 attack, 30 wait").named("it").state() != "stand", is_open, "noise");

        let guard = cast("guard it 5.3 1.5 storey = 1, facing = 'west'");
        assert_eq!(
            Game::house(HALL, upstairs, &guard).play("900 wait").sim.player().health() < 100,
            is_open,
            "sight"
        );

        let things = cast("barrel keg 3.5 1.5 vars = { range = 300 } | dummy it 5.2 1.5 storey = 1");
        assert_eq!(
            Game::house(HALL, upstairs, &things).play("1 attack, 5 wait").health("it") < 100,
            is_open,
            "blast"
        );
    }
}

#[test]
fn a_blast_under_a_ceiling_does_not_reach_the_room_above() {
    let script = "kind bomb { body 2 4 ghost floats any -> any on after 2 (explode(128, 50), remove) }";
    let rest = storeys(&[HALL])
        + "legend.'.'.high = 1.375\n"
        + &cast("bomb a 4.5 1.5 z = 1.3 | dummy it 4.5 1.5 storey = 1");
    assert_eq!(Game::scripted(script, HALL, &rest).play("5 wait").health("it"), 100);
}

#[test]
fn use_does_not_reach_through_a_floor() {
    let rest = format!("{UPSTAIRS}{}", cast("switch it 2.2 1.5 z = 0.6, do = 'flag.used = 1'"));
    assert_eq!(Game::house(HALL, HALL, &rest).play("1 look -40, 1 use").flag("used"), 0);
}

#[test]
fn each_storey_has_its_own_door_which_a_body_below_does_not_hold_open() {
    let grid = "####### #.D...# #######";
    let mut game = Game::house(grid, grid, UPSTAIRS);
    let doors: Vec<_> = game.play("1 use, 40 wait").sim.doors().collect();
    assert_eq!(doors, [(CellPos::new(2, 1, 0), Fixed::ZERO), (CellPos::new(2, 1, 1), Fixed::ONE)]);

    let mut game = Game::house(HALL, grid, &format!("{UPSTAIRS}{}", cast("crate it 2.5 1.5")));
    assert_eq!(game.play("1 use, 400 wait").sim.doors().next().unwrap().1, Fixed::ZERO);
}

#[test]
fn doors_that_swing_or_rise_stop_a_body_until_they_are_open() {
    for opens in ["swing", "rise"] {
        let mut game =
            Game::new("####### #.D...# #######", &format!("legend.D = {{ door = true, opens = '{opens}' }}"));
        assert_eq!(game.play("30 forward").feet()[0], 112, "{opens}");
        assert_eq!(game.play("1 use, 120 forward").feet()[0], 368, "{opens}");
    }
}

#[test]
fn a_secret_wall_upstairs_slides_over_a_body_below_and_stops_at_a_hole() {
    let rest = format!("{UPSTAIRS}legend.S = {{ wall = true, push = true }}\n{}", cast("crate it 3.5 1.5"));
    let mut game = Game::house(HALL, "####### #.S._.# #######", &rest);
    let slid: Vec<_> =
        game.play("1 use, 200 wait").sim.changed_cells().filter(|it| it.wall.is_some()).collect();
    assert_eq!(slid.iter().map(|it| it.cell).collect::<Vec<_>>(), [CellPos::new(3, 1, 1)]);
    assert_eq!(game.place("it"), [224, 96, 0]);
}

#[test]
fn tiles_and_portals_act_only_on_their_own_storey() {
    let legend = "legend.L.tile = 'lava'\nlegend.O.portal = 'yard'\n";
    let below = "####### #..L.O# #######";
    for (ground, upstairs, spawn, acts) in
        [(below, HALL, UPSTAIRS, false), (HALL, below, "", false), (HALL, below, UPSTAIRS, true)]
    {
        let mut game = Game::house(ground, upstairs, &format!("{legend}{spawn}"));
        game.shelf.texts.borrow_mut().insert("yard".into(), room(HALL, ""));
        game.play("120 forward");
        assert_eq!((game.sim.player().health() < 100, game.sim.stage().room().id == "yard"), (acts, acts));
    }
}

#[test]
fn lava_far_below_does_not_burn_one_who_stands_at_the_brink() {
    let rest = "legend.L.tile = 'lava'\nspawn.start = { at = [1.9, 1.5], storey = 1 }";
    let mut game = Game::house("##### #.L.# #####", "##### #._.# #####", rest);
    game.play("3 forward, 30 wait");
    assert_eq!((game.feet(), game.sim.player().health()), ([134, 96, 96], 100));
}

#[test]
fn water_upstairs_is_swum_in_and_leaves_the_room_below_dry() {
    let pool = "legend.w = { low = -0.75, water = 0 }\n";
    let text = |spawn: &str| {
        format!("storey = [{{ z = 2, grid = \"#######\\n#.wwww#\\n#######\" }}]\n{pool}{spawn}")
    };
    assert_eq!(Game::new(HALL, &text(UPSTAIRS)).play("90 forward").sim.player().state(), "swim");
    assert_eq!(Game::new(HALL, &text("")).play("90 forward").sim.player().state(), "walk");
}

#[test]
fn a_floor_that_crumbles_upstairs_leaves_a_hole() {
    let mut game =
        Game::house(HALL, "####### #c....# #######", &format!("{UPSTAIRS}legend.c.tile = 'crumble'"));
    assert_eq!(game.play("32 wait").reload().play("60 wait").feet(), [96, 96, 0]);
}

fn at_arrival(actions: &str, ground: &str, upstairs: &str, rest: &str) -> Game {
    let script = format!("game {{ on arrive ({actions}) }}");
    let mut game = Game::scripted(&script, ground, &(storeys(&[upstairs]) + rest));
    game.play("1 wait");
    game
}

#[test]
fn scripts_name_cells_by_storey() {
    let actions = "flag.count = storey_count, flag.z = cell(2, 1, 1).z, flag.low = cell(2, 1).z, \
        flag.wall = blocked(cell(3, 1, 1)), flag.under = blocked(cell(3, 1)), flag.hole = cell_is(cell(4, 1, 1), '_'), \
        flag.named = storey_of(spot), flag.none = blocked(cell(2, 1, 2)), flag.roof = ceiling_height(cell(4, 1))";
    let game = at_arrival(actions, HALL, "####### #.n#_.# #######", "legend.n.name = 'spot'");
    let flags =
        ["count", "z", "low", "wall", "under", "hole", "named", "none", "roof"].map(|flag| game.flag(flag));
    assert_eq!(flags, [2, 96, 0, 1, 0, 1, 1, 1, 160]);
}

#[test]
fn set_cell_bridges_a_hole_and_opens_one() {
    let mut game = at_arrival("set_cell(cell(2, 1, 1), '.')", HALL, "####### #._...# #######", UPSTAIRS);
    assert_eq!(game.reload().play("90 forward").feet(), [368, 96, 96]);

    let rest = cast("treasure a 3.5 1.5 storey = 1 | treasure b 3.5 1.5");
    let mut game = at_arrival("set_cell(cell(3, 1, 1), '_')", HALL, HALL, &rest);
    assert_eq!([game.play("60 wait").place("a")[2], game.place("b")[2]], [0, 0]);
}

#[test]
fn a_wall_is_set_over_a_body_and_not_round_one() {
    let actions = "set_cell(cell(1, 1), '#'), set_cell(cell(1, 1, 1), '#')";
    let game = at_arrival(actions, HALL, HALL, "");
    assert_eq!(game.sim.set_cells().collect::<Vec<_>>(), [(CellPos::new(1, 1, 1), '#')]);
    assert_eq!(game.feet(), [96, 96, 0]);
}

#[test]
fn a_floor_that_sinks_waits_for_a_body_below_it() {
    let mut game = at_arrival("move_floor(cell(1, 1, 1), 8, 2)", HALL, HALL, "");
    let floor = |game: &Game| game.sim.changed_cells().next().unwrap().space.foot();
    assert_eq!(floor(game.play("90 wait")), Fixed::from_int(48));
    assert_eq!(floor(game.play("20 forward, 60 wait")), Fixed::from_int(8));
}

#[test]
fn a_body_inside_a_wall_under_a_floor_is_said_to_be_inside_something_solid() {
    let rest = storeys(&[&walled(7, 3)]) + &cast("crate it 3.5 1.5");
    assert!(mistake("####### #..#..# #######", &rest).0.contains("inside something solid"));
}

#[test]
fn the_trace_and_the_inspector_tell_the_storey() {
    let mut game = Game::house(HALL, HALL, UPSTAIRS);
    game.sim.start_trace();
    assert!(game.sim.take_trace().iter().any(|line| line.contains("at [1, 1] on storey 1")));
    assert!(game.sim.inspect(game.sim.player()).to_string().contains("storey = 1"));
}

#[test]
fn the_sixteenth_storey_is_played_on_saved_on_and_fallen_from() {
    let script = "game { on arrive (move_floor(cell(1, 1, 16), 1544, 0)) }";
    let rest = storeys(&["####### #..___# #######"; 16]) + "spawn.start = { at = [1.5, 1.5], storey = 16 }";
    let mut game = Game::scripted(script, HALL, &rest);
    assert_eq!(game.play("5 wait").reload().play("1 jump, 90 wait").feet(), [96, 96, 1544]);
    assert_eq!(game.play("60 forward, 400 wait").feet()[2], 0);
}

#[test]
fn a_cell_whose_shape_reaches_the_next_storey_is_not_taken_for_the_hole_over_it() {
    let script = "game { on arrive (flag.storey = storey_of(cell(3, 1)), flag.hole = storey_of(cell(3, 1, 1)), set_cell(cell(3, 1), \".\")) }";
    let rest = storeys(&["###### #.._.# ######"]) + "legend.b = { wall = true, top = 1.5 }";
    let game = Game::scripted(script, "###### #..b.# ######", &rest);
    assert_eq!((game.flag("storey"), game.flag("hole")), (0, 1));
    assert_eq!(game.sim.set_cells().collect::<Vec<_>>(), [(CellPos::new(3, 1, 0), '.')]);
}

#[test]
fn a_storey_that_is_too_low_to_stand_under_is_called_a_ceiling() {
    let (message, _) = mistake(HALL, "storey = [{ z = 0.6, grid = \"#######\\n#.....#\\n#######\" }]");
    assert!(message.contains("ceiling"), "{message}");
}
