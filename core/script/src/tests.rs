//! The language on its own, against a small catalog and a world of plain variables.

use std::collections::BTreeMap;

use embercast_world::{Located, Problem, Problems, Source};
use gameplay_api::{Entity, Type, Value, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::*;

const SAMPLE: &str = "
cast hero
property sticky
kind crab : stock:critter {
  sprite \"sea-crab\"
  body 12 16
  keep mood = 1.5 cells   # a comment
  animation wave { show 0 for 4, 1 for 4 at (1, -2, 3) show claw :idle 0 for 8 }
  state rest :wave { passive kick sleep frame }
  state run {
    using slide(speed to mood * 2), stock:slide as other_way
    active hurt hits hero box 4 4 at (0, 0, 8)
  }
  rest -> run on hit kick [not other.discarded and other.vel.x > 0] (vel.x = -other.vel.x, shout(3)) :bump
  rest, run -> any on after mood (flag.seen += 1, spawn(crab, at + ahead(8)))
  run -> rest on event other_way [slide.speed / 2 >= other_way.speed % 3] (remove)
}
tile tar { is \"#102030\" props sticky, floor slide.speed = 0.5 on enter [other == player] (toast(\"Ugh\")) }
";

fn catalog() -> Catalog {
    let speed = Field { name: "slide.speed".into(), help: String::new(), initial: 1.into() };
    let declared = |name: &str, fields| Declared { owner: 0, name: name.into(), help: String::new(), fields };
    let scripts = vec![Source::new("stock.gob", "kind critter { health 7 var legs = 6 }")];
    Catalog {
        mods: vec![ModScripts { id: "stock".into(), sees: vec![0], scripts }],
        controllers: vec![declared("slide", vec![speed])],
        behaviours: Vec::new(),
        functions: vec![(
            declared("shout", Vec::new()),
            Signature { parameters: vec![Type::Number], result: None },
        )],
        ..Catalog::default()
    }
}

fn compile(text: &str) -> Result<Program, Problems> {
    Program::compile(&catalog(), &[Source::new("test.gob", text)])
}

/// One entity's fields, and nothing else.
#[derive(Default)]
struct Variables(BTreeMap<FieldId, Value>, Store);

impl Context for Variables {
    type Fault = Problem;

    fn role(&self, _: Role) -> Entity {
        Entity::NOBODY
    }

    fn get(&self, _: Option<Entity>, place: Place) -> Value {
        if let Place::Field(field) = place { self.0[&field] } else { 0.into() }
    }

    fn store(&mut self) -> &mut Store {
        &mut self.1
    }

    fn set(&mut self, _: Option<Entity>, place: Place, value: Value) {
        if let Place::Field(field) = place {
            self.0.insert(field, value);
        }
    }

    fn builtin(&mut self, _: Builtin, _: &[Value]) -> Result<Value, Self::Fault> {
        Ok(0.into())
    }

    fn function(&mut self, _: usize, _: &[Value]) -> Result<Value, Problem> {
        Ok(0.into())
    }
}

fn eval(text: &str) -> Result<Value, Problem> {
    let (catalog, text) = (Catalog::default(), Located { value: text.to_owned(), span: 0..0 });
    let (file, entities) = (Source::new("room.toml", ""), Default::default());
    let mut checker = crate::RoomChecker::new(&Program::default(), &catalog, &file, &entities);
    checker
        .condition(&text)
        .unwrap_or_else(|| panic!("{}", checker.finish().1))
        .eval(&mut Variables::default())
}

#[test]
fn every_part_of_the_language_is_accepted_in_any_letter_case_and_with_any_line_ends() {
    for text in [SAMPLE.to_owned(), SAMPLE.to_uppercase(), SAMPLE.replace('\n', "\r\n")] {
        let program = compile(&text).unwrap_or_else(|problems| panic!("{problems}"));
        let crab = &program.kinds[program.kind_names["crab"]];
        assert_eq!(
            (crab.health.whole(), crab.sprite.as_deref(), crab.states.len(), crab.fields.len()),
            (7, Some("sea-crab"), 2, 4)
        );
        assert_eq!(program.tiles[0].properties, Properties::FLOOR.with(Properties(1 << 5)));
    }
}

#[test]
fn a_projects_kind_replaces_a_mods_and_can_inherit_from_it() {
    let program = compile("kind critter : critter { health 9 }").unwrap();
    let seen = ["critter", "stock:critter"].map(|name| &program.kinds[program.kind_names[name]]);
    assert_eq!(seen.map(|kind| (kind.health.whole(), kind.variables.len())), [(9, 1), (7, 1)]);
}

#[test]
fn operators_bind_and_work_as_in_arithmetic() {
    for fact in [
        "1 + 2 * 3 == 7 and (1 + 2) * 3 == 9 and 8 - 2 - 1 == 5 and 8 / 2 / 2 == 2",
        "3 cells == 192 && -0.5 cells == -32 && 7 / 2 == 3.5 && -1 % 3 == 2",
        "not 1 > 2 and !0 and (0 or 5) == 1 and (true or 1 / 0)",
        "(1, 2) + (0, 0, 3) == (1, 2, 3) and -(2, 4) / 2 == (-1, -2) and (2 * (1, 2)).y == 4",
        "abs(-2) + sign(-9) + floor(-0.5) + min(1, 2) + max(1, 2) == 3",
        "length((3, 4)) == 5 and heading((0, -1)) == 270 and toward(90, 2) == (0, 2)",
        "\"gold\" == gold and \"gold\" != \"Gold\" and player == nobody",
    ] {
        assert_eq!(eval(fact).unwrap(), true.into(), "{fact}");
    }
}

#[test]
fn arithmetic_saturates_and_dividing_by_zero_is_a_named_fault() {
    let huge = "99999999999999999999";
    assert_eq!(eval(&format!("{huge} * {huge} + 1")).unwrap(), eval(huge).unwrap());
    assert_eq!(eval(&format!("floor(-{huge} - {huge}) % -0.00001")).unwrap(), 0.into());
    assert_eq!(Vec3::from(eval("(30000, 0) * 30000").unwrap()).x.0, i32::MAX);
    for text in ["1 / 0", "1 % (2 - 2)", "(1, 1) / 0"] {
        assert_eq!(eval(text).unwrap_err().message(), "division by zero");
    }
}

#[test]
fn assignments_update_variables_and_their_parts() {
    let program = compile(
        "kind a { var n = 3 var v = (1, 2) any -> any on tick (n *= 4, n -= 2, v.z = n, v.x += v.z) }",
    )
    .unwrap();
    let (kind, mut variables) = (&program.kinds[1], Variables::default());
    for setting in &kind.settings {
        let value = setting.value.eval(&mut variables).unwrap();
        variables.0.insert(setting.field, value);
    }
    Action::run_all(&kind.transitions[0].actions, &mut variables, &mut Vec::new()).unwrap();
    assert_eq!(variables.0.into_values().collect::<Vec<_>>(), [10.into(), eval("(11, 2, 10)").unwrap()]);
}

#[test]
fn every_error_shows_its_line_and_suggests_the_nearest_name() {
    for (right, wrong, words) in [
        ("using slide(", "using sldie(", "`slide`?"),
        ("speed to", "sped to", "`speed`?"),
        ("stock:critter", "stock:criter", "`critter`?"),
        ("  sprite", "  sprit", "`sprite`?"),
        ("hits hero", "hits heor", "`hero`?"),
        ("rest -> run", "rest -> rum", "`run`?"),
        ("on hit kick", "on hit kik", "`kick`?"),
        ("on hit", "on hti", "`hit`?"),
        ("on event other_way", "on event otherway", "`other_way`?"),
        ("other.discarded", "other.discard", "`discarded`?"),
        ("after mood", "after modd", "`mood`?"),
        ("[slide.speed", "[slide.sped", "`slide.speed`?"),
        ("shout(3)", "shuot(3)", "`shout`?"),
        ("spawn(crab", "spawn(crib", "`crab`?"),
        ("props sticky", "props stiky", "`sticky`?"),
        ("shout(3)", "shout(3, 4)", "takes 1 argument, not 2"),
        ("shout(3)", "shout(at)", "expected a number, but this is a vector"),
        ("at + ahead(8)", "at + 8", "a vector and a number"),
        ("(vel.x =", "(x =", "use `teleport`"),
        ("(vel.x =", "(grounded =", "can't be set"),
        ("(remove)", "(mood)", "unknown action"),
        ("(remove)", "(mood == 1)", "does nothing"),
        ("[other == player]", "[win()]", "is an action"),
        ("body 12 16", "body 0 16", "from 1 to 1024"),
        ("\"#102030\"", "\"#1020\"", "a colour"),
        (" as other_way", "", "add `as NAME`"),
        ("keep mood", "var health = 1 keep mood", "already means something"),
        ("(\"Ugh\")", "(\"Ugh)", "no closing"),
        ("> 0]", "> 0", "expected `]`"),
        ("tile tar", "kind crab {} tile tar", "already defined"),
        ("tile tar", "kind a : b {} kind b : a {} tile tar", "inherits from itself"),
    ] {
        let line = SAMPLE[..SAMPLE.find(right).unwrap()].matches('\n').count() + 1;
        let problems = compile(&SAMPLE.replacen(right, wrong, 1)).expect_err(wrong);
        assert!(
            problems.iter().any(|it| it.line() == Some(line) && it.message().contains(words)),
            "{wrong}:\n{problems}"
        );
    }
}

#[test]
fn one_mistake_does_not_hide_those_in_other_kinds() {
    assert_eq!(compile("kind a { sprit x }\nkind b { body 1 }\ntile c { on tick }").unwrap_err().len(), 3);
    assert_eq!(
        compile("kind a { state s { using a } }\nkind b { x -> y on tick [z2] }").unwrap_err().len(),
        4
    );
}

#[test]
fn an_expression_may_be_64_deep_and_no_deeper() {
    let shapes: [fn(usize) -> String; 3] = [
        |depth| format!("{}1{}", "(".repeat(depth - 1), ")".repeat(depth - 1)),
        |depth| vec!["1"; depth].join("+"),
        |depth| format!("{}1", "not ".repeat(depth - 1)),
    ];
    for shape in shapes {
        let at = |depth| compile(&format!("kind a {{ var v = {} }}", shape(depth)));
        assert!(at(64).is_ok());
        assert!(
            [65, 100_000].iter().all(|depth| at(*depth).unwrap_err()[0].message().contains("limit of 64"))
        );
    }
}

/// The sample with a few of its words dropped, repeated or swapped for others, or else any text at all.
fn any_text() -> impl Strategy<Value = String> {
    let words: Vec<&str> = SAMPLE.split_inclusive([' ', '(', ')', '.', '\n']).collect();
    let edit = (
        0..words.len(),
        prop_oneof![4 => prop::sample::select(words.clone()).prop_map(String::from), 1 => "\\PC{0,3}"],
    );
    let altered = prop::collection::vec(edit, 1..4).prop_map(move |edits| {
        let mut words: Vec<String> = words.iter().map(|word| word.to_string()).collect();
        edits.into_iter().for_each(|(place, word)| words[place] = word);
        words.concat()
    });
    prop_oneof![6 => altered, 1 => any::<String>(), 1 => (0..SAMPLE.len()).prop_map(|end| SAMPLE[..end].to_owned())]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_is_a_program_or_is_refused_at_a_line(text in any_text()) {
        match compile(&text) {
            Ok(program) => prop_assert!(program.kinds.iter().all(|kind| !kind.states.is_empty())),
            Err(problems) => prop_assert!(problems.iter().all(|it| it.line().is_some() && it.to_string().contains(".gob"))),
        }
    }
}

#[test]
fn a_habit_from_another_language_is_named() {
    let cases = [
        ("// a note", "starts with `#`"),
        ("health 3; solid", "nothing ends a line"),
        ("health = 3", "without `=`"),
        ("sprite “wisp”", "only looks like `\"`"),
        ("glow #ff9040 20\n", "starts a comment"),
        ("body 10, 20", "only a space"),
        ("var a = 1,5", "no comma"),
        ("var a = 1\u{200b}", "U+200B"),
        ("state a a → a on tick", "only looks like `->`"),
        ("state a a => a on tick", "write `->`"),
        ("var v = 1 any -> any on tick [v = 1]", "compare with `==`"),
        ("var v = 1 any -> any on tick (v++)", "`+= 1`"),
        ("any -> any on after 2 seconds", "60 to a second"),
        ("any -> any on tick (toast(\"a \\\"b\\\"\"))", "no escapes"),
        ("solid\nkind other { }", "`}` before this is missing"),
    ];
    for (members, cause) in cases {
        let said = compile(&format!("kind it {{ {members} }}")).unwrap_err().to_string();
        assert!(said.contains(cause), "{said}");
    }
    compile("kind it { sprite 'sea-crab' any -> any on tick (toast('Say \"when\".')) }").unwrap();
}

#[test]
fn what_is_inherited_counts_against_a_limit_for_each_heir() {
    let family = |heirs: usize| {
        let heirs: String = (0..heirs).map(|at| format!("kind heir{at} : parent {{}}\n")).collect();
        compile(&format!("kind parent {{ {} }}\n{heirs}", " ".repeat(500_000)))
    };
    assert!(family(32).is_ok());
    let problems = family(40).unwrap_err();
    assert!(problems.len() == 1 && problems[0].message().contains("limit of 16 MiB"), "{problems}");
}
