//! Attachments, contacts and freezing.

use embercast_sim::Crowd;

use crate::kit::{Game, STOCK, rounded, units, walled};

fn placed(entities: impl IntoIterator<Item = String>) -> String {
    entities.into_iter().map(|keys| format!("[[entity]]\n{}\n", keys.replace("; ", "\n"))).collect()
}

#[test]
fn the_carrier_always_moves_first_however_long_the_chain() {
    let script = "kind car { ghost state ride { using follow } } kind engine { ghost state pull { using momentum(x to 3) } }";
    let cars =
        (0..3000).map(|car| format!("kind = 'car'; name = 'c{car}'; link = 'c{}'; at = [2.5, 2.5]", car + 1));
    let rest = placed(cars.chain(["kind = 'engine'; name = 'c3000'; at = [2.5, 2.5]".into()]));
    let mut game = Game::scripted(script, &walled(9, 5), &rest);
    assert!(game.play("10 wait").sim.entities().all(|entity| entity.at().x == units(190)));
}

#[test]
fn an_entity_can_attach_to_what_another_is_attached_to_and_a_loop_is_refused() {
    let script = "kind a { any -> any on tick (attach(named(c))) } kind c { any -> any on tick (flag.up = attached == named(b)) }
        kind d { any -> any on after 1 (attach(named(c).attached.attached), flag.top = attached == named(a)) }";
    let keys = ["'a'; name = 'a'", "'prop'; name = 'b'; link = 'a'", "'c'; name = 'c'; link = 'b'", "'d'"];
    let mut game = Game::scripted(
        script,
        &walled(9, 5),
        &placed(keys.map(|keys| format!("at = [4, 3]; kind = {keys}"))),
    );
    game.sim.start_trace();
    assert_eq!([game.play("2 wait").flag("up"), game.flag("top")], [1, 1]);
    assert!(
        game.sim
            .take_trace()
            .iter()
            .any(|line| line.contains("a#1 `a`: was not attached to c#3 `c`: that would be a loop"))
    );
}

#[test]
fn a_removed_entity_is_discarded_for_one_tick_and_removing_it_twice_is_harmless() {
    let script = "
        kind doomed { any -> any on after 3 (remove, remove) }
        kind rider {
          var saw = 0
          var failed_at = 0
          state ride { using follow }
          ride -> ride on fail (failed_at = ticks, remove(attached))
          ride -> ride on tick [attached.discarded] (saw += 1)
        }";
    let keys = ["'rider'; name = 'rider'; link = 'doomed'", "'doomed'; name = 'doomed'"];
    let mut game = Game::scripted(
        script,
        &walled(9, 5),
        &placed(keys.map(|keys| format!("at = [4, 3]; kind = {keys}"))),
    );
    assert_eq!(game.play("3 wait").sim.entities().count(), 1);
    assert_eq!(
        [game.play("9 wait").named("rider").count("saw"), game.named("rider").count("failed_at")],
        [2, 4]
    );
}

const TOUCHING: &str = "
    kind target { cast monster var hits = 0 passive poke any -> any on hit poke [other.kind != target] (hits += 1) }
    kind bystander : target { cast thing }
    kind deaf { cast monster var hits = 0 passive other any -> any on hit other (hits += 1) }
    kind poker { var found = 0 active poke hits monster any -> any on found poke [other.kind == target] (found += 1) }
    kind owner { active poke attached }
    kind reacher { active poke box 4 4 at (100, 0, 0) }";

#[test]
fn an_active_area_tests_passive_ones_of_its_name_in_the_casts_that_it_lists() {
    let kinds = ["poker", "target", "bystander", "deaf"];
    let rest = placed(kinds.map(|kind| format!("kind = '{kind}'; name = '{kind}'; at = [4, 3]")));
    let mut game = Game::scripted(TOUCHING, &walled(9, 5), &rest);
    game.play("5 wait");
    assert_eq!(
        kinds.map(|name| game.named(name).count("hits") + game.named(name).count("found")),
        [5, 5, 0, 0]
    );
}

#[test]
fn an_area_marked_attached_meets_only_those_attached_and_an_area_may_have_its_own_box() {
    let keys = [
        "'owner'; name = 'owner'; at = [3, 3]",
        "'target'; name = 'tied'; link = 'owner'; at = [3, 3]",
        "'target'; name = 'free'; at = [3, 3]",
        "'reacher'; at = [3, 3]",
        "'target'; name = 'far'; at = [4.5, 3]",
    ];
    let mut game =
        Game::scripted(TOUCHING, &walled(9, 5), &placed(keys.map(|keys| format!("kind = {keys}"))));
    game.play("5 wait");
    assert_eq!(["tied", "free", "far"].map(|name| game.named(name).count("hits")), [5, 0, 5]);
}

#[test]
fn an_entity_beyond_32_cells_is_frozen_but_can_be_hit() {
    let script = format!(
        "{TOUCHING} kind clock : target {{ var count = 0 any -> any on tick (count += 1) }}
        kind tireless : clock {{ restless active poke }}"
    );
    let keys = [
        "'clock'; name = 'near'; at = [33.5, 1.5]",
        "'clock'; name = 'far'; at = [33.6, 1.5]",
        "'clock'; name = 'tied'; link = 'near'; at = [40, 1.5]",
        "'clock'; name = 'prodded'; at = [45, 1.5]",
        "'tireless'; name = 'tireless'; at = [45, 1.5]",
    ];
    let mut game =
        Game::scripted(&script, &walled(50, 3), &placed(keys.map(|keys| format!("kind = {keys}"))));
    let counts = |game: &Game| {
        ["near", "far", "tied", "prodded", "tireless"].map(|name| game.named(name).count("count"))
    };
    assert_eq!((counts(game.play("5 wait")), game.named("prodded").count("hits")), ([5, 0, 5, 0, 5], 5));
    assert!(game.sim.inspect(game.named("far")).frozen);
    assert_eq!(counts(game.play("1 back, 5 wait")), [6, 0, 6, 0, 11], "attached entities freeze together");
}

#[test]
fn a_link_adds_a_line_to_the_scene() {
    let mut game = Game::new(&walled(9, 5), "entity = [{ kind = 'rope', name = 'it', at = [4.5, 2.5] }]");
    let link = game.play("5 wait").named("it").link().unwrap();
    assert_eq!(
        (link.sprite, rounded(link.from), rounded(link.to)),
        ("cord", [288, 160, 32], [288, 160, 128])
    );
}

#[test]
fn the_timed_crowd_moves_and_touches_unless_it_is_frozen() {
    let active = |mut crowd: Crowd| {
        let before: Vec<_> = crowd.sim().entities().map(|ball| ball.at()).collect();
        (0..60).for_each(|_| crowd.tick());
        assert!(before.len() == 1000 && crowd.sim().fault().is_none());
        let moved = crowd.sim().entities().zip(before).filter(|(ball, before)| ball.at() != *before).count();
        (moved, crowd.sim().entities().filter(|ball| ball.count("touches") > 0).count())
    };
    let (moved, touched) = active(Crowd::awake(&STOCK, 1000).unwrap());
    assert!(moved == 1000 && touched > 800, "{moved} moved, and {touched} touched");
    assert_eq!(active(Crowd::frozen(&STOCK, 1000).unwrap()), (0, 0));
}
