//! Lists, maps, loops, functions and texts with values.

use embercast_sim::{Blank, Rules};
use embercast_world::Source;
use gameplay_api::Number;

use crate::kit::{Game, STOCK, cast, walled};

/// A game whose player has these members, and does these actions in his first tick.
fn doing(members: &str, actions: &str) -> Game {
    let script =
        format!("kind hero : hero {{\n{members}\nany -> any on tick [ticks == 1] (\n{actions}\n) }}");
    Game::scripted(&script, &walled(9, 9), "")
}

fn toasts(game: &Game) -> Vec<&str> {
    game.sim.toasts().map(|(words, _)| words).collect()
}

fn said(members: &str, actions: &str) -> String {
    toasts(doing(members, actions).play("1 wait")).join(" | ")
}

/// The fault of actions that stand in line 4.
fn fault(members: &str, actions: &str) -> String {
    let fault = doing(members, actions).try_play("1 wait").sim.fault().expect("there is a fault").to_string();
    assert!(fault.contains("test.gob") && fault.contains(":4"), "{fault}");
    fault
}

fn mistake(script: &str) -> String {
    let problems = Rules::new(&STOCK, &[Source::new("test.gob", script)]).expect_err("there is a mistake");
    assert_eq!(problems[0].line(), Some(1), "{problems}");
    problems[0].message().to_owned()
}

#[test]
fn a_list_keeps_its_order_through_every_change() {
    let actions = "add(bag, rope), insert(bag, 0, map), remove(bag, torch), bag[1] = \"a b\", add(bag, axe), \
                   remove_at(bag, 2), toast(\"{bag} {length(bag)} {index_of(bag, axe)} {contains(bag, torch)}\")";
    assert_eq!(said("var bag = [torch, coin]", actions), "map, a b, axe 3 2 0");
}

#[test]
fn a_map_reads_zero_for_a_missing_key_and_keeps_the_order_of_adding() {
    let actions = "stock[rope] += 2, stock[sword] -= 1, remove(stock, axe), toast(\"{stock}; {keys(stock)}; {stock[axe]}\")";
    assert_eq!(said("var stock = [sword: 3, axe:1]", actions), "sword: 2, rope: 2; sword, rope; 0");
}

#[test]
fn a_copy_of_a_list_does_not_change_with_it() {
    let actions = "b = a, add(a, 3), a[0] = 7, let c = a, remove_at(a, 2), a[0] = 1, toast(\"{a}; {b}; {c}; {a == b}\")";
    assert_eq!(said("var a = [1, 2]  var b = list of number", actions), "1, 2; 1, 2; 7, 2, 3; 1");
}

#[test]
fn the_index_of_an_update_is_worked_out_once() {
    let members =
        "var calls = 0  var l = [(0, 0), (5, 5)]  function next -> number { calls += 1, return calls }";
    assert_eq!(said(members, "l[next()].x += 1, toast(\"{l[1]} {calls}\")"), "(6, 5, 0) 1");
}

#[test]
fn loops_go_over_ranges_lists_and_maps_and_can_be_left() {
    let actions = "let s = \"\"
        for i in range(2, 5) { s = \"{s}{i}\" }
        for i, x in l { add(l, x), s = \"{s} {i}{x}\" }
        for k, v in [p: 1, q: 2, r: 3] { if v == 3 { break } else if k == p { s = \"{s} P\" } else { s = \"{s} {k}\" } }
        let n = 1, while n < 100 { n *= 2 }
        toast(\"{s} {n}\")";
    assert_eq!(said("var l = [a, b]", actions), "234 0a 1b P q 128");
}

#[test]
fn a_loop_or_a_list_past_its_limit_is_a_fault_at_its_line() {
    assert!(fault("", "while true { flag.n += 1 }").contains("2000000 steps"));
    assert!(fault("", "for i in range(99999) { for j in range(99999) { } }").contains("steps"));
    assert!(fault("var l = list of number", "while true { add(l, 1) }").contains("4096 items"));
    assert!(
        fault("var m = map of number to number", "for i in range(5000) { m[i] = 1 }").contains("4096 items")
    );
    assert!(fault("var l = [1]", "toast(l[1])").contains("no item 1"));
    assert!(fault("var l = [1]", "l[-0.5] = 1").contains("no item -0.5"));
    assert!(fault("var s = \"ab\"", "while true { s = \"{s}{s}\" }").contains("16384 bytes"));
    assert!(fault("", "while true { signal(self, x) }").contains("actions"));
    assert_eq!(
        said("var l = list of number", "for i in range(4096) { add(l, i) }, toast(length(l))"),
        "4096"
    );
}

#[test]
fn a_childs_function_replaces_its_parents_and_a_room_can_call_a_shared_one() {
    let script = "function twice(n) = n * 2
        function pay(who: entity, prices: list of number) { for p in prices { who.score += twice(p) } }
        kind bell { ghost  function tone = 1  any -> any on signal placed (flag.tone += tone, toast(tone)) }
        kind gong : bell { function tone = 10 }";
    let entities = cast("bell a 2.5 1.5 | gong b 2.5 1.5 | trigger t 1.5 1.5 do = 'pay(player, [1, 20])'");
    let mut game = Game::scripted(script, &walled(5, 3), &entities);
    assert_eq!((game.play("2 wait").flag("tone"), game.sim.player().count("score")), (11, 42));
    assert_eq!(toasts(&game), ["1", "10"]);
}

#[test]
fn a_wrong_list_loop_or_function_is_refused_with_its_cause() {
    for (script, cause) in [
        ("function a { b }  function b { a }", "call itself"),
        ("kind k { var l = [] }", "list of name"),
        ("kind k { var l = [1, (1, 2)] }", "expected a number"),
        ("kind k { var l = [[1]] }", "can't hold another"),
        ("kind k { keep l = list of entity }", "can't be kept"),
        ("function f { for x in 3 { } }", "a list, a map"),
        ("game { on tick (toast(\"{f}\")) }  function f = helth", "helth"),
        ("function f { break }", "no loop"),
        ("function f { wait(3) }", "between braces"),
        ("function f -> number { return }", "must return a number"),
        ("function f(a) = a  function g = f(1, 2)", "takes 1 argument"),
        ("function f { toast(\"{player.fule}\") }", "fule"),
        ("function f { spawn(guard, sped = 1) }", "sped"),
        ("kind k { any -> any on damage (damage.cause = x) }", "can't be set"),
        ("kind k { renamed a to b }", "`b`"),
        ("remove action jupm", "jump"),
    ] {
        assert!(mistake(script).contains(cause), "{script}: {}", mistake(script));
    }
    let chain: String = (0..999).map(|n| format!("function f{n} = f{}() ", n + 1)).collect();
    assert!(mistake(&format!("{chain} function f999 = 1")).contains("16 calls"));
}

#[test]
fn a_script_that_has_the_new_words_for_its_own_names_means_what_it_did() {
    let members =
        "var wait = 1  var if = 2  var for = 3  var list = 4  var let = 5  var room = 6  var cast = 7
        var function = 8  var damage = 9  var game.x = 10  var rest = 1
        any -> any on after rest[ticks == 1] (flag.due = 1)";
    let actions = "wait -= 1, if += for, let = list, toast(wait + if + let + room + self.cast + function + damage + game.x), \
                   toast(turning), toast(flag.due)";
    assert_eq!(said(members, actions), "49 | turning | 1");
}

#[test]
fn braces_round_what_is_no_value_stay_as_they_are_written() {
    for text in ["{controls.use} {}", "{nothing} {1} {player}", "a {{b}} }{ {", "{a b} :-{"] {
        assert_eq!(said("", &format!("toast(\"{text}\")")), text);
    }
    assert_eq!(said("", "toast(\"{{{ score + 1 }}} {controls.use}\")"), "{1} {controls.use}");
}

#[test]
fn a_text_keeps_its_template_and_values_through_a_save() {
    let members = "var note = \"\"  any -> any on tick [pressed(use)] (toast(note))";
    let mut game = doing(members, "note = \"{player.ammo} rounds\", ammo = 0");
    game.play("1 wait").reload().play("1 use").reload();
    let (text, _) = game.sim.toast_texts().next().unwrap();
    assert_eq!((&*text.template, text.to_string()), ("{player.ammo} rounds", "24 rounds".into()));
    assert_eq!(text.blank("player.ammo"), Some(&Blank::Number(Number::from_int(24))));
}

#[test]
fn only_texts_that_a_player_may_read_are_phrases() {
    let script = "action lamp \"Light the lamp\"
        kind k { var title = \"A crate\"  var drop = \"guard\"  var own_sound = \"jump\"
        any -> any on use [title != \"x\"] (sound(\"land\"), signal(self, \"go\"), toast(\"{health} left\")) }";
    let rules = Rules::new(&STOCK, &[Source::new("test.gob", script)]).unwrap();
    let own = rules.phrases().iter().filter(|phrase| phrase.source.path().ends_with("test.gob"));
    let own: Vec<_> = own.map(|phrase| (phrase.text.as_str(), phrase.counts)).collect();
    assert_eq!(own, [("Light the lamp", false), ("A crate", false), ("{health} left", true)]);
}

#[test]
fn a_loop_finds_the_entities_in_an_area_nearest_first_and_a_list_loses_the_removed() {
    let script = "kind imp : dummy { }
        game { var found = list of entity
          on start (found = nearby(player, 3 cells), toast(length(every(dummy))), toast(length(within((0, 0), (200, 99)))))
          on tick [pressed(use)] (remove(found[0]))
          on tick [pressed(jump)] (for e in found { toast(\"{e.name} {e.kind} {e.cast} {e.state} {is_a(e, imp)}\") }) }";
    let entities = cast("imp far 4.4 1.5 | dummy near 2.5 1.5 | dummy out 4.4 4.4 | prop mid 3.5 1.5");
    let mut game = Game::scripted(script, &walled(6, 6), &entities);
    game.play("1 use").reload().play("1 jump");
    assert_eq!(toasts(&game), ["3", "2", "mid prop thing idle 0", "far imp monster stand 1"]);
}

#[test]
fn a_list_that_changes_each_tick_outlives_the_sweeping_of_its_past_selves() {
    let members = "var log = list of name  var first = [a]
        any -> any on tick (add(log, \"n{ticks}\"), if length(log) > 2 { remove_at(log, 0) })";
    let mut game = doing(members, "");
    game.play("5000 wait");
    let shown: Vec<_> = game.sim.player().vars().map(|(name, value)| format!("{name} {value}")).collect();
    assert_eq!(shown[shown.len() - 2..], ["log [n4999, n5000]", "first [a]"]);
}

#[test]
fn a_room_gives_lists_and_maps_and_its_dialogue_shows_values() {
    let script =
        "kind chest { ghost  var loot = list of name  var odds = list of number  var prices = [axe: 1]
        var way = list of vector  var friends = list of entity }";
    let vars = "loot = ['Potion', 'Old key'], odds = [1, 0], prices = { cloak = 15, hat = 2 }, way = [[1, 2]], friends = ['c']";
    let rest = |vars: &str| {
        let page = "{c.loot}; {c.odds}; {c.prices}; {c.way}; {c.friends[0].kind}; {sic}";
        format!(
            "{}\nlegend.'.'.do = 'dialogue(d)'\ndialogue.d.pages = ['{page}']",
            cast(&format!("chest c 1.5 1.5 vars = {{ {vars} }}"))
        )
    };
    let mut game = Game::scripted(script, "### #.# ###", &rest(vars));
    let sim = &game.play("2 wait").reload().sim;
    assert_eq!(
        sim.spoken(sim.speech().unwrap().text).to_string(),
        "potion, Old key; 1, 0; cloak: 15, hat: 2; (1, 2, 0); chest; {sic}"
    );
    assert!(sim.stage().warnings()[0].message().contains("sic"));
    let wrong = Game::open(&STOCK, script, &crate::kit::room("### #.# ###", &rest("odds = [1, 'two']")));
    assert_eq!(wrong.err().unwrap()[0].message(), "`odds` must be a list of number");
}

#[test]
fn a_text_that_fills_to_a_variables_name_does_not_hide_that_variable() {
    let members = "var gold = 5  var ware = \"gold\"";
    assert_eq!(said(members, "toast(\"{ware}\"), toast(\"You have {gold}.\")"), "gold | You have 5.");
}
