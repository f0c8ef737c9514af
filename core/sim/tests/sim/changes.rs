//! Scripts change cells, lights, the camera and sounds in play, and saves keep all of it.

use embercast_sim::{Emitter, Sim, Start, Surface};
use embercast_world::{Colour, Paint, Spaces};
use gameplay_api::{CellPos, Fixed};

use crate::kit::{Game, STOCK, cast, mistake, room, units, walled};

/// A game in which a trigger under the player does something in the first tick.
fn doing(actions: &str, grid: &str, rest: &str) -> Game {
    let rest = format!("{rest}\n[[entity]]\nkind = 'trigger'\nat = [1.5, 1.5]\ndo = '''{actions} '''");
    let mut game = Game::new(grid, &rest);
    game.play("1 wait");
    game
}

/// Saves and loads, which must change nothing.
fn reloaded(game: &mut Game) -> &mut Game {
    let before = game.sim.hash();
    assert_eq!(game.reload().sim.hash(), before);
    game
}

fn heights(game: &Game, x: i32) -> [Fixed; 2] {
    let space = game.sim.spaces().space(CellPos { x, y: 1 });
    [space.foot(), space.top()]
}

#[test]
fn a_cell_that_is_set_is_all_that_its_entry_says_though_the_grid_never_used_that() {
    let legend = "legend.V = { door = true, key = 'gold', do = 'flag.opened = 1' }
        legend.k = { entity = 'key', key = 'gold' }\nlegend.O.portal = 'yard'";
    let actions = r#"set_cell(cell(2, 1), "k"), set_cell(cell(3, 1), "V"), set_cell(cell(5, 1), "O")"#;
    let mut game = doing(actions, "####### #.###.# #######", legend);
    game.play("1 wait").shelf.texts.borrow_mut().insert("yard".into(), room("### #.# ###", ""));
    assert_eq!(reloaded(&mut game).play("60 forward").feet()[0], 176);
    assert_eq!(reloaded(game.play("1 use, 10 wait")).play("90 forward").feet()[0], 240);
    assert_eq!(game.flag("opened"), 1);
    let mut game = doing(actions, "####### #.....# #######", legend);
    game.shelf.texts.borrow_mut().insert("yard".into(), room("### #.# ###", ""));
    assert_eq!(game.play("60 forward, 1 use, 120 forward").sim.stage().room().id, "yard");
    reloaded(&mut game);
}

#[test]
fn named_cells_keep_their_name_so_they_can_be_set_back() {
    let actions = r##"set_cell(gap, "#"), flag.shut = blocked(gap), set_cell(gap, "."), flag.open = cell_is(gap, ".")"##;
    let mut game = doing(actions, "###### #.gg.# ######", "legend.g = { name = 'gap', low = -2 }");
    assert_eq!((game.flag("shut"), game.flag("open")), (1, 1));
    assert_eq!(reloaded(&mut game).play("90 forward").feet(), [304, 96, 0]);
}

#[test]
fn no_cell_is_set_round_a_body_but_a_floor_lifts_one() {
    let mut game = doing(r##"set_cell(player, "#")"##, &walled(4, 3), "");
    assert_eq!(game.sim.set_cells().count(), 0);
    assert_eq!(game.play("5 forward").feet()[1], 96);
    let mut game = doing(r#"set_cell(player, "^")"#, &walled(4, 3), "legend.'^' = { low = 0.25 }");
    assert_eq!(reloaded(&mut game).play("5 wait").feet(), [96, 96, 16]);
}

#[test]
fn a_secret_wall_that_was_set_slides_and_is_saved() {
    let mut game =
        doing(r#"set_cell(cell(2, 1), "S")"#, &walled(8, 3), "legend.S = { wall = true, push = true }");
    reloaded(game.play("1 use, 55 wait"));
    reloaded(game.play("60 wait"));
    assert_eq!(game.play("90 forward").feet()[0], 240);
}

#[test]
fn a_floor_takes_its_time_carries_the_player_and_goes_on_after_a_save() {
    let mut game = doing("move_floor(player, 100, 2)", &walled(4, 3), "legend.'.'.high = 3");
    assert_eq!(reloaded(game.play("9 wait")).feet()[2], 20);
    assert_eq!(game.play("60 wait").feet()[2], 100);
}

#[test]
fn a_ceiling_waits_on_a_body_and_goes_on_when_that_has_left() {
    let mut game = doing("move_ceiling(player, 0, 4)", &walled(6, 3), "");
    assert_eq!(heights(reloaded(game.play("30 wait")), 1), [units(0), units(40)]);
    assert_eq!(heights(reloaded(game.play("60 forward")), 1), [units(0), units(0)]);
}

#[test]
fn a_floor_follows_its_ceiling_past_where_that_was() {
    let mut game = doing("move_floor(cell(2, 1), 128), move_ceiling(cell(2, 1), 192)", &walled(5, 3), "");
    assert_eq!(heights(reloaded(game.play("1 wait")), 2), [units(128), units(192)]);
}

#[test]
fn textures_and_lights_are_changed_and_saved() {
    let actions = r##"set_texture(cell(0, 1), wall, brick), set_texture(player, floor, "#ff0000"),
        add_light(spark, cell(2, 1), "#0000ff", 2 cells), add_light(gone, player), remove_light(gone), light(spark, 2),
        move_light(lamp, (100, 90, 20)), color_light(lamp, (0, 255, 0))"##;
    let mut game = doing(actions, &walled(5, 3), "light = [{ name = 'lamp', at = [3.5, 1.5] }]");
    let sim = &reloaded(&mut game).sim;
    let painted: Vec<_> = sim.painted().map(|(at, surface, paint)| (at.x, surface, paint.clone())).collect();
    let red = Paint::Flat(Colour::hex(0xff0000));
    assert_eq!(painted, [(0, Surface::Wall, Paint::Texture("brick".into())), (1, Surface::Floor, red)]);
    let lit = sim.lights().filter(|light| light.intensity > Fixed::ZERO);
    let lit: Vec<_> = lit.map(|it| (crate::kit::rounded(it.at), it.colour, it.intensity)).collect();
    assert_eq!(
        lit,
        [([100, 90, 20], Colour::hex(0x00ff00), units(1)), ([160, 96, 48], Colour::hex(0x0000ff), units(2))]
    );
}

#[test]
fn a_room_is_generated_from_the_seed_and_kept_by_a_save() {
    let script = r##"game { on start (for y in range(2, 20) { for x in range(1, 20) {
        if random() < 0.5 { set_cell(cell(x, y), "#") } } }) }"##;
    let mut game = Game::scripted(script, &walled(21, 21), "");
    let cells = |sim: &Sim| sim.set_cells().collect::<Vec<_>>();
    let first = cells(&game.play("1 wait").sim);
    assert!((120..220).contains(&first.len()));
    assert_eq!(cells(&reloaded(&mut game).sim), first);
    game.sim = Sim::new(game.sim.stage(), &Start { seed: 7, ..Start::default() }).unwrap();
    assert_ne!(cells(&game.play("1 wait").sim), first);
}

#[test]
fn cells_that_were_set_follow_a_room_that_has_grown() {
    let mut game = doing(r##"set_cell(cell(3, 1), "#")"##, "###### #....# #.##.# ######", "");
    let grown = game.shelf.texts.borrow()["room"]
        .replace("'''\n######", "'''\n######\n######")
        .replace("1.5]", "2.5]");
    game.shelf.texts.borrow_mut().insert("room".into(), grown);
    assert_eq!(game.reload().sim.set_cells().collect::<Vec<_>>(), [(CellPos { x: 3, y: 2 }, '#')]);
}

#[test]
fn an_unused_entry_of_the_legend_may_be_wrong_only_while_nothing_sets_cells() {
    let legend = "legend.x = { tile = 'lava2' }\nlegend.y = { do = 'nonsense(' }\nlegend.z = { push = true }";
    Game::new(&walled(4, 3), legend);
    for entry in legend.lines() {
        let rest = format!(
            "{entry}\nentity = [{{ kind = 'trigger', at = [1.5, 1.5], do = 'set_cell(player, \".\")' }}]"
        );
        assert_eq!(mistake(&walled(4, 3), &rest).1.trim(), entry);
    }
}

#[test]
fn wrong_characters_colours_surfaces_and_lights_are_mistakes() {
    for (action, said) in [
        (r#"set_cell(player, "?")"#, "`?`"),
        (r##"tint("#ff00")"##, "colour"),
        ("set_texture(player, flor, brick)", "`floor`"),
        ("add_light(lamp, player), move_light(lmap, player)", "`lamp`"),
    ] {
        let rest = format!("entity = [{{ kind = 'trigger', at = [1.5, 1.5], do = '{action}' }}]");
        let (message, _) = mistake(&walled(4, 3), &rest);
        assert!(message.contains(said), "{message}");
    }
}

#[test]
fn a_loop_that_adds_lights_or_names_a_missing_character_is_a_fault_at_its_line() {
    for (action, said) in
        [("while true { add_light(spark, player) }", "4096 lights"), (r#"set_cell(player, "?")"#, "`?`")]
    {
        let script = format!("game {{\n on after 2 ({action}) }}");
        let mut game = Game::open(&STOCK, &script, &room(&walled(4, 3), "")).unwrap();
        let fault = game.try_play("3 wait").sim.fault().unwrap().to_string();
        assert!(fault.contains(said) && fault.contains("test.gob:2"), "{fault}");
    }
}

#[test]
fn the_camera_eases_and_a_save_keeps_it_with_the_flashlight_and_sprites() {
    let actions = r##"zoom(3, 20), shake(8, 20), tint("#ff000080"), set_flashlight(true), flag.lit = flashlight,
        set_sprite(it, barrel), flag.same = sprite_of(it) == barrel"##;
    let mut game = doing(actions, &walled(5, 3), "[[entity]]\nkind = 'prop'\nname = 'it'\nat = [3.5, 1.5]");
    let lens = *reloaded(game.play("10 wait")).sim.lens();
    assert_eq!((lens.zoom(), lens.shake()), (units(2), units(4)));
    assert_eq!(lens.tint(), Some(Colour::hex(0xff0000).with_alpha(0x80)));
    assert_eq!((game.sim.flashlight(), game.flag("lit"), game.flag("same")), (true, 1, 1));
    assert_eq!(game.named("it").parts().next().unwrap().sprite, "barrel");
    assert_eq!(game.play("1 pause, 1 restart").sim.lens().zoom(), units(1));
}

#[test]
fn a_loop_ends_with_its_entity_or_its_fade_and_one_on_the_player_goes_with_him() {
    let script =
        "kind fan { any -> any on signal placed (loop_sound(step, self))  any -> any on after 50 (remove) }
        game { on start (loop_sound(splash, cell(2, 1), 0.5), loop_sound(page, player))
               on after 60 (fade_sound(splash, 0, 10)) }";
    let rest = format!("legend.O.portal = 'yard'\n{}", cast("fan it 1.5 2.5"));
    let mut game = Game::scripted(script, "#### #.O# #..# ####", &rest);
    game.shelf.texts.borrow_mut().insert("yard".into(), room("### #.# ###", ""));
    let playing = |game: &Game| game.sim.loops().iter().map(|it| it.sound.clone()).collect::<Vec<_>>();
    assert_eq!(playing(game.play("40 wait").reload()), ["step", "splash", "page"]);
    assert_eq!(playing(game.play("25 wait").reload()), ["splash", "page"]);
    assert_eq!(playing(game.play("10 wait")), ["page"]);
    assert_eq!(game.play("100 forward").sim.stage().room().id, "yard");
    let [brought] = game.sim.loops() else { panic!("{:?}", game.sim.loops()) };
    assert!(matches!(brought.from, Emitter::Entity(_)) && game.sim.place_of(brought.from).is_none());
}
