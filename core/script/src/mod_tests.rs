//! The scripts and the declarations of several mods, where they meet.

use embercast_world::{Problems, Source};
use gameplay_api::{Value, Vec3};

use crate::*;

/// Mods `m0`, `m1` and so on, each with the places of those that it needs, and its script.
fn catalog(mods: &[(&[usize], &str)]) -> Catalog {
    let scripts = |(place, (needs, text)): (usize, &(&[usize], &str))| ModScripts {
        id: format!("m{place}"),
        sees: [*needs, &[place]].concat(),
        scripts: vec![Source::new(format!("m{place}.gob"), *text)],
    };
    Catalog { mods: mods.iter().enumerate().map(scripts).collect(), ..Catalog::default() }
}

fn compile(catalog: &Catalog, project: &str) -> Result<Program, Problems> {
    Program::compile(catalog, &[Source::new("project.gob", project)])
}

fn variables(program: &Program, kind: &str) -> Vec<String> {
    let kind = &program.kinds[program.kind_names[kind]];
    kind.variables.iter().map(|field| program.field(*field).name.clone()).collect()
}

fn declared(owner: usize, name: &str, fields: &[(&str, Value)]) -> Declared {
    let field = |(name, initial): &(&str, Value)| Field {
        name: (*name).into(),
        help: String::new(),
        initial: *initial,
    };
    Declared { owner, name: name.into(), help: String::new(), fields: fields.iter().map(field).collect() }
}

#[test]
fn extensions_add_up_whatever_their_mods_need() {
    let catalog = catalog(&[
        (&[], "kind hero { var legs = 2 }"),
        (&[0], "kind hero : hero { var ammo = 9 }"),
        (&[0], "kind hero : hero { var hunger = 7 }  kind twin : hero {}  kind plain : m0:hero {}"),
        (&[0], "kind hero : hero { var thirst = 1 }  kind late : twin2 {}  kind twin2 : hero {}"),
    ]);
    let program = compile(&catalog, "kind hero : hero { var own = 1 }").unwrap();
    assert_eq!(variables(&program, "hero"), ["legs", "ammo", "hunger", "thirst", "own"]);
    assert_eq!(variables(&program, "twin"), ["legs", "ammo", "hunger"]);
    assert_eq!(variables(&program, "late"), ["legs", "ammo", "hunger", "thirst"]);
    assert_eq!(variables(&program, "plain"), ["legs"]);
}

#[test]
fn a_child_takes_in_an_earlier_extension_of_its_parent_but_not_a_strangers_kind_of_that_name() {
    let catalog = catalog(&[
        (&[], "kind rat { var teeth = 1 }  kind bat { var wings = 2 }"),
        (&[], "kind rat { var wheels = 4 }"),
        (&[0], "kind bat : bat { var fangs = 2 }"),
        (&[0], "kind big_rat : rat {}  kind big_bat : bat {}"),
    ]);
    let program = compile(&catalog, "").unwrap();
    assert_eq!(variables(&program, "big_rat"), ["teeth"]);
    assert_eq!(variables(&program, "big_bat"), ["wings", "fangs"]);
}

#[test]
fn any_number_of_mods_may_extend_one_kind() {
    let scripts: Vec<String> = (1..40).map(|n| format!("kind hero : hero {{ var gift{n} = 1 }}")).collect();
    let mut mods: Vec<(&[usize], &str)> = vec![(&[], "kind hero {}")];
    mods.extend(scripts.iter().map(|script| (&[0][..], script.as_str())));
    assert_eq!(variables(&compile(&catalog(&mods), "").unwrap(), "hero").len(), 39);
}

#[test]
fn the_last_replacement_of_a_controller_is_used_in_every_script() {
    let user = |name: &str| format!("kind {name} {{ state s {{ using glide }} }}");
    let mut catalog = catalog(&[(&[], &user("a")), (&[0], &user("b")), (&[0], &user("c")), (&[], "")]);
    catalog.controllers = (0..3).map(|owner| declared(owner, "glide", &[])).collect();
    let program = compile(&catalog, &(user("d") + "kind e { state s { using m0:glide } }")).unwrap();
    let used: Vec<usize> = program.kinds.iter().map(|kind| kind.states[0].chain[0].controller).collect();
    assert_eq!(used, [2, 2, 2, 2, 0]);
}

#[test]
fn one_field_of_two_types_is_a_warning_until_a_kind_needs_both() {
    let mut catalog = catalog(&[(&[], ""), (&[], "")]);
    catalog.controllers = vec![
        declared(0, "push", &[("force", 1.into())]),
        declared(1, "blow", &[("force", Vec3::ZERO.into())]),
    ];
    let clash = "the field `force` is a number in mod `m0` and a vector in mod `m1`";
    let apart =
        compile(&catalog, "kind a { state s { using push } } kind b { state s { using blow } }").unwrap();
    assert!(apart.warnings[0].message().starts_with(clash), "{:?}", apart.warnings);
    let problems = compile(&catalog, "\nkind both { state s { using push, blow } }").unwrap_err();
    assert!(problems[0].message().starts_with(clash) && problems[0].line() == Some(2), "{problems}");
}

#[test]
fn a_variable_that_an_earlier_extension_has_in_another_type_names_that_mod() {
    let catalog = catalog(&[
        (&[], "kind hero {}"),
        (&[0], "kind hero : hero { var mood = 1 }"),
        (&[0], "kind hero : hero { var mood = \"glad\" }"),
    ]);
    let problems = compile(&catalog, "").unwrap_err();
    assert!(problems[0].message().starts_with("`mood` is a number already, in mod `m1`"), "{problems}");
}

#[test]
fn a_mods_script_reads_its_own_variable_of_another_entity_whatever_strangers_declare() {
    let catalog = catalog(&[
        (&[], "kind sign { var power = \"high\" }"),
        (&[], "kind bomb { var power = 3  any -> any on use (power += other.power) }"),
    ]);
    assert!(compile(&catalog, "").is_ok());
}

#[test]
fn a_mistyped_action_is_offered_actions_and_a_mistyped_function_functions() {
    let message = |rule: &str| {
        let problems =
            compile(&Catalog::default(), &format!("kind a {{ any -> any on use {rule} }}")).unwrap_err();
        problems[0].message().to_owned()
    };
    let (action, function) = (message("(announce(1))"), message("[announce(1)]"));
    assert!(action.contains("toast") && action.contains("win") && !action.contains(" floor"), "{action}");
    assert!(
        function.contains("floor") && function.contains("held") && !function.contains("toast"),
        "{function}"
    );
}

const SUM: &str = "function worth(a, b) = a + b  kind a { var n = worth(1, 2) }";

#[test]
fn a_function_that_takes_other_parameters_replaces_none() {
    let catalog = catalog(&[(&[], SUM), (&[0], "function worth(ware: name) { }")]);
    compile(&catalog, "function worth = 1").unwrap();
}

#[test]
fn a_call_of_a_strangers_function_names_the_mod_to_need() {
    let problems = compile(&catalog(&[(&[], SUM), (&[], "kind b { var n = worth(1, 2) }")]), "").unwrap_err();
    assert_eq!(problems[0].message(), "function `worth` is in mod `m0`; add that to this mod's `needs`");
}

#[test]
fn a_game_variable_of_two_mods_is_warned_of_unless_they_have_it_from_a_need() {
    let script = "game { var n = 1 }";
    let strangers = compile(&catalog(&[(&[], script), (&[], script)]), "").unwrap();
    let [warning] = &strangers.warnings[..] else { panic!("{:?}", strangers.warnings) };
    assert!(
        warning.file().ends_with("m1.gob") && warning.message().contains("m0.gob at line 1"),
        "{warning}"
    );
    let related = compile(&catalog(&[(&[], script), (&[0], script), (&[0], script)]), script).unwrap();
    assert!(related.warnings.is_empty(), "{:?}", related.warnings);
}
