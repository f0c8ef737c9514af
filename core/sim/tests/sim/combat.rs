//! Weapons, enemies, barrels and pick-ups.

use std::sync::Arc;

use embercast_files::Project;
use embercast_sim::{Rooms, Rules, Sim, Skill, Stage, Start, State};
use embercast_world::{Problems, Room, Source};

use crate::kit::{Game, STOCK, cast, mistake, room, walled};

/// A long hall, in which he stands at `[1.5, 4.5]` on a shotgun.
fn range(list: &str) -> Game {
    let rest = format!("spawn.start.at = [1.5, 4.5]\n{}", cast(&format!("shotgun gun 1.5 4.5 | {list}")));
    Game::new(&walled(30, 9), &rest)
}

/// Each weapon's key, half-width, reach, damage, ticks and ammo.
const WEAPONS: [[i32; 6]; 3] = [[1, 24, 96, 35, 20, 0], [2, 16, 1536, 25, 18, 1], [3, 32, 512, 70, 45, 2]];

fn hurt_by(key: i32, ahead: i32, aside: i32, keys: &str) -> i32 {
    let place = |cell: i32, units: i32| {
        let units = cell * 64 + 32 + units;
        format!("{}.{:06}", units / 64, units % 64 * 15625)
    };
    let mut game = range(&format!("dummy it {} {} {keys}", place(1, ahead), place(4, aside)));
    100 - game.play(&format!("2 wait, 1 weapon{key}, 1 attack")).health("it")
}

#[test]
fn each_weapon_has_its_half_width_reach_and_damage() {
    for [key, half, reach, damage, ..] in WEAPONS {
        let hurt = |ahead, aside| hurt_by(key, ahead, aside, "");
        assert_eq!([hurt(64, half), hurt(64, -half), hurt(reach, 0)], [damage; 3], "weapon {key}");
        assert_eq!(
            [hurt(64, half + 1), hurt(64, -half - 1), hurt(reach + 1, 0), hurt(-10, 0)],
            [0; 4],
            "weapon {key}"
        );
    }
}

#[test]
fn a_targets_half_width_is_the_weapons_times_its_scale_and_0_means_1() {
    let hurt = |aside, scale| hurt_by(2, 200, aside, &format!("scale = {scale}"));
    assert_eq!(
        [hurt(48, 3.0), hurt(49, 3.0), hurt(8, 0.5), hurt(9, 0.5), hurt(16, 0.0), hurt(17, 0.0)],
        [25, 0, 25, 0, 25, 0]
    );
}

#[test]
fn each_weapon_takes_its_ticks_and_its_ammo() {
    for [key, _, _, damage, ticks, ammo] in WEAPONS {
        for (gap, shots) in [(ticks - 2, 1), (ticks - 1, 2)] {
            let mut game = range("dummy it 2.5 4.5 health = 255");
            game.play(&format!("2 wait, 1 weapon{key}, 1 attack, {gap} wait, 1 attack"));
            assert_eq!(
                (game.health("it"), game.sim.player().count("ammo")),
                (255 - shots * damage, 24 - shots * ammo)
            );
        }
    }
}

#[test]
fn he_starts_with_100_health_the_knife_the_pistol_in_hand_and_24_ammo() {
    let mut game = Game::new(&walled(5, 3), "");
    assert_eq!((game.sim.player().health(), game.sim.player().count("ammo")), (100, 24));
    assert_eq!(game.sim.hand().unwrap().sprite, "pistol_view");
    let mut in_hand_after = |moves| game.play(moves).sim.player().name_in("arms.weapon").unwrap().to_owned();
    let seen = ["1 weapon3", "1 weapon1", "1 next_weapon", "1 wait, 1 next_weapon", "1 previous_weapon"]
        .map(&mut in_hand_after);
    assert_eq!(seen, ["pistol", "knife", "pistol", "knife", "pistol"]);
}

#[test]
fn a_press_of_attack_fires_on_that_tick_and_holding_it_fires_no_more() {
    let mut game = Game::new(&walled(9, 3), &cast("dummy it 4.5 1.5"));
    assert_eq!(game.play("1 attack").health("it"), 75);
    assert_eq!(game.sim.cues()[0].sound, "pistol");
    assert!(game.sim.feedback().flash > 0 && game.sim.feedback().sight_mark.left > 0);
    let mut game = Game::new(&walled(9, 3), &cast("dummy it 4.5 1.5"));
    assert_eq!(game.play("100 attack").health("it"), 75);
}

#[test]
fn with_too_little_ammo_a_gun_only_clicks() {
    let mut game = Game::scripted(
        "kind hero : hero { ammo = 1 }",
        &walled(9, 3),
        &cast("shotgun gun 1.5 1.5 | dummy it 4.5 1.5"),
    );
    game.play("2 wait, 1 attack");
    assert_eq!(
        (game.health("it"), game.sim.player().count("ammo"), &*game.sim.cues()[0].sound),
        (100, 1, "empty")
    );
}

#[test]
fn walls_closed_doors_glass_portals_and_steps_that_cross_its_height_stop_a_shot() {
    let legend = "legend = { O.portal = 'room', 1.low = 0.25, 3.low = 0.75, v.high = 0.25 }";
    for (cell, moves, left) in [
        ('#', "", 100),
        ('D', "", 100),
        ('=', "", 100),
        ('O', "", 100),
        ('3', "", 100),
        ('v', "", 100),
        ('1', "", 75),
        ('D', "1 use, 40 wait, ", 75),
    ] {
        let mut game = Game::new(
            &format!("###### #.{cell}..# ######"),
            &format!("{legend}\n{}", cast("dummy it 4.5 1.5")),
        );
        assert_eq!(game.play(&format!("{moves}1 attack")).health("it"), left, "{cell}");
    }
}

#[test]
fn two_walls_that_meet_at_a_corner_leave_no_gap() {
    let rest = format!("spawn.start = {{ at = [1.5, 1.5], facing = 45 }}\n{}", cast("dummy it 3.5 3.5"));
    assert_eq!(Game::new("##### #.#.# ##..# #...# #####", &rest).play("1 attack").health("it"), 100);
}

#[test]
fn a_wide_target_is_not_hit_through_the_wall_beside_the_line() {
    let mut game = Game::new("###### #....# ###### #....# ######", &cast("dummy it 3.5 3.5 scale = 9"));
    assert_eq!(game.play("1 attack").health("it"), 100);
}

#[test]
fn it_hits_the_nearest_living_target_that_it_crosses() {
    let mut game = range("dummy far 6.5 4.5 | dummy near 4.5 4.6 health = 70 | crate box 2.5 4.5");
    game.play("2 wait, 1 attack");
    assert_eq!([game.health("near"), game.health("far"), game.health("box")], [0, 100, 100]);
    assert_eq!(game.play("50 wait, 1 attack").health("far"), 30);
}

#[test]
fn aim_is_forgiving_in_height() {
    for (ground, look) in [("low = 0.7", 0), ("low = -1", 0), ("low = 0", 20), ("low = 0", -20)] {
        let rest = format!(
            "legend = {{ '.'.high = 3, x = {{ {ground}, high = 3 }} }}\n{}",
            cast("dummy it 5.9 1.5")
        );
        let mut game = Game::new("######## #..xxxx# ########", &rest);
        assert_eq!(game.play(&format!("1 look {look}, 1 attack")).health("it"), 75, "{ground}, {look}");
    }
}

#[test]
fn a_rooms_health_is_any_number_and_0_or_none_means_the_kinds_own() {
    let game = Game::new(
        &walled(9, 3),
        &cast("barrel a 3.5 1.5 health = 0 | dummy b 4.5 1.5 | dummy c 5.5 1.5 health = 70000"),
    );
    assert_eq!(["a", "b", "c"].map(|name| game.health(name)), [20, 100, 70000]);
    let problems =
        Room::parse(&Source::new("r.toml", room(&walled(9, 3), &cast("dummy c 5.5 1.5 health = -1"))))
            .unwrap_err();
    assert!(problems[0].message().contains("outside the limit of 0 to"));
}

#[test]
fn enemies_see_hear_shoot_and_stab_only_along_a_clear_trace() {
    for kind in ["guard", "biter", "thrower"] {
        for (cell, facing, moves, alerted, hurt) in [
            ('.', "west", "", true, true),
            ('#', "west", "1 attack, ", false, false),
            ('=', "west", "", true, false),
            ('=', "east", "1 attack, ", false, false),
            ('.', "east", "", false, false),
            ('.', "east", "1 turn 90, 1 attack, ", true, true),
        ] {
            let mut game = Game::new(
                &format!("##### #.{cell}.# #####"),
                &cast(&format!("{kind} it 3.5 1.5 facing = '{facing}'")),
            );
            game.play(&format!("{moves}300 wait"));
            let found = (game.named("it").count("alerted") == 1, game.sim.player().health() < 100);
            assert_eq!(found, (alerted, hurt), "a {kind} facing {facing} across {cell}, after {moves}");
        }
    }
}

#[test]
fn a_deaf_enemy_only_sees() {
    let mut game = Game::new(&walled(6, 3), &cast("guard it 3.5 1.5 vars.deaf = true"));
    assert_eq!(game.play("1 turn 90, 1 attack, 100 wait").named("it").state(), "stand");
}

#[test]
fn enemies_chase_round_corners_open_doors_flinch_and_die() {
    let alarm = "biter it 5.5 2.5 health = 100 | trigger go 1.5 1.5 do = 'signal(it, alarm)'";
    let mut game = Game::scripted(
        "kind biter : biter { flinches = 1 }",
        "######## #.#....# #.D.#.## ########",
        &cast(alarm),
    );
    game.play("220 wait");
    assert!(game.sim.player().health() < 100 && game.sim.doors().all(|(_, open)| open.0 > 0));
    game.play("1 turn 90");
    while game.named("it").state() != "hunt" {
        game.play("1 wait");
    }
    assert_eq!(game.play("1 attack").named("it").state(), "flinch");
    assert_eq!(
        game.play("18 wait, 1 attack, 18 wait, 1 attack, 18 wait, 1 attack, 60 wait").named("it").state(),
        "dead"
    );
}

#[test]
fn a_patrol_opens_a_door_in_its_way() {
    let mut game = Game::new("######### #.#..D..# #########", &cast("guard it 4.5 1.5 vars.patrols = true"));
    assert_eq!(game.play("200 wait").named("it").at().cell().x, 6);
}

#[test]
fn an_enemy_holds_its_fire_while_another_is_in_the_way() {
    let mut game =
        Game::new(&walled(9, 3), &cast("guard front 3.5 1.5 facing = 180 | guard back 5.5 1.5 facing = 180"));
    assert_eq!(game.play("400 wait").health("front"), 100);
}

#[test]
fn each_skill_level_hurts_more_than_the_last() {
    let game = Game::new(&walled(9, 3), &cast("guard it 3.5 1.5 facing = 180"));
    let left = Skill::ALL.map(|skill| {
        let mut sim = Sim::new(game.sim.stage(), &Start { skill, ..Start::default() }).unwrap();
        (0..400).for_each(|_| game.shelf.tick(&mut sim, &Default::default()));
        sim.player().health()
    });
    assert!(100 > left[0] && left[0] > left[1] && left[1] > left[2], "{left:?}");
}

#[test]
fn a_barrel_does_60_damage_within_128_units_along_a_clear_trace_and_to_other_barrels() {
    let things = "barrel keg 4.5 1.5 | dummy hidden 3.5 3.1 | barrel next 6.4 1.5 | dummy chained 7.5 2.5 | prop fake 5.5 1.2";
    let mut game = Game::new("######### #.......# #..##...# #.......# #########", &cast(things));
    game.play("1 attack, 2 wait");
    assert_eq!(
        ["keg", "next", "hidden", "chained", "fake"].map(|name| game.health(name)),
        [0, 0, 100, 40, 100]
    );
    let mut game = Game::new(&walled(9, 3), &cast("barrel keg 3.5 1.5 | dummy out 5.52 1.5"));
    assert_eq!((game.play("1 attack").health("out"), game.sim.player().health()), (100, 40));
}

#[test]
fn a_barrel_is_solid_and_a_prop_never_explodes_even_with_its_sprite() {
    assert_eq!(Game::new(&walled(9, 3), &cast("barrel keg 3.5 1.5")).play("60 forward").feet()[0], 224 - 28);
    let mut game = Game::new(&walled(9, 3), &cast("prop fake 3.5 1.5 sprite = 'barrel'"));
    assert_eq!((game.play("1 attack, 9 wait").health("fake"), game.sim.player().health()), (100, 100));
}

#[test]
fn a_pick_up_that_is_of_no_use_now_stays_where_it_is() {
    let things = "medkit kit 1.5 1.5 | shotgun a 1.5 1.5 | shotgun b 1.5 1.5 | barrel keg 3.4 1.5";
    let mut game = Game::new(&walled(9, 3), &cast(things));
    game.play("5 wait");
    assert_eq!(["kit", "a", "b"].map(|name| game.health(name) > 0), [true, false, true]);
    assert_eq!((game.play("1 attack, 2 wait").health("kit"), game.sim.player().health()), (0, 65));
}

#[test]
fn combat_comes_after_the_entities_so_a_killed_player_does_not_fire() {
    let mut game =
        Game::new(&walled(9, 3), &cast("trigger doom 1.5 1.5 do = 'damage(player, 100)' | dummy it 4.5 1.5"));
    assert_eq!((game.play("1 attack").health("it"), game.sim.state()), (100, State::Dead));
}

#[test]
fn a_blocked_tick_moves_no_guard_picks_nothing_up_and_counts_down_no_weapon() {
    let mut game =
        Game::new(&walled(9, 3), &cast("guard it 6.5 1.5 facing = 180, health = 255 | key key 2.2 1.5"));
    let before = game.play("1 attack, 1 pause").sim.hash();
    assert_eq!(game.play("300 forward").sim.hash(), before);
    assert_eq!(game.play("1 pause, 1 attack").sim.player().count("ammo"), 23);
}

#[test]
fn a_restart_clears_cool_downs_and_flashes_and_keeps_the_selected_weapon() {
    let mut game = Game::new(&walled(9, 3), &cast("dummy it 2.5 1.5"));
    game.play("1 attack, 1 weapon1, 1 pause, 1 restart");
    assert_eq!((game.sim.feedback(), game.sim.player().count("ammo")), (Default::default(), 24));
    assert_eq!(game.play("1 attack").health("it"), 65);
}

/// A game in a project whose `game.toml` says this.
fn in_project(settings: &str, things: &str) -> Result<Game, Problems> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("rooms")).unwrap();
    std::fs::write(folder.path().join("rooms/room.toml"), room(&walled(9, 3), &cast(things))).unwrap();
    std::fs::write(folder.path().join("game.toml"), settings).unwrap();
    let project = Project::open(folder.path())?;
    let stage =
        Stage::new(Arc::new(project.room("room")?), Rules::for_project(&STOCK, &[], &project.rules)?)?;
    Ok(Game { sim: Sim::new(&stage, &Start::default())?, ..Game::new(&walled(3, 3), "") })
}

#[test]
fn weapons_are_a_projects_data_automatic_or_not_by_trace_or_by_projectile() {
    let settings = "weapons.pistol.damage = 40\n\
        weapons.hose = { like = 'pistol', automatic = true, ticks = 10, damage = 2, projectile = 'fireball', ammo = 0 }\n\
        player = { slot9 = 'hose', ammo = 5 }\nhud = ['ammo', 'secrets']";
    let mut game = in_project(settings, "dummy it 4.5 1.5").unwrap();
    assert_eq!(game.play("1 attack").health("it"), 60);
    assert_eq!(game.play("20 weapon9, 25 attack").health("it"), 60);
    assert_eq!(game.play("60 wait").health("it"), 54);
    assert_eq!(
        game.sim.gauges().map(|gauge| (gauge.label, gauge.value)).collect::<Vec<_>>(),
        [("Ammo", 4), ("secrets", 0)]
    );
}

#[test]
fn the_mark_that_a_project_gives_a_weapon_is_a_sprite_that_its_rooms_need_unless_it_is_none() {
    let settings = "weapons.pistol.decal = 'splash'\nweapons.knife.decal = 'none'";
    let game = in_project(settings, "dummy it 4.5 1.5").unwrap();
    let sprites = game.sim.stage().sprites();
    assert!(sprites.contains("splash") && !sprites.contains("none"), "{sprites:?}");
}

#[test]
fn a_mistake_in_a_projects_weapons_or_hud_names_the_nearest_word() {
    for (settings, nearest) in [
        ("weapons.pistl.damage = 1", "`pistol`"),
        ("weapons.pistol.damge = 1", "`damage`"),
        ("weapons.bow.like = 'knif'", "`knife`"),
        ("player.amo = 1", "`ammo`"),
        ("hud = ['helth']", "`health`"),
    ] {
        let problems = in_project(settings, "dummy it 4.5 1.5").err().unwrap();
        assert!(problems[0].message().contains(nearest) && problems[0].line() == Some(1), "{problems}");
    }
    assert!(mistake(&walled(9, 3), &cast("guard it 4.5 1.5 vars.drops = 'amo'")).0.contains("`ammo`"));
}

#[test]
fn in_a_peaceful_game_there_are_no_weapons_and_nothing_attacks() {
    let things = "shotgun gun 1.5 1.5 | biter pet 2.5 1.5 facing = 180 | guard it 4.5 1.5 facing = 180";
    let mut game = in_project("peaceful = true", things).unwrap();
    game.play("1 attack, 1 weapon1, 1 attack, 600 wait");
    assert_eq!([game.sim.player().health(), game.health("gun"), game.health("pet")], [100, 100, 35]);
    assert!(game.sim.hand().is_none() && game.sim.gauges().all(|gauge| gauge.label != "Ammo"));
}
