//! ABI 1 is frozen: its header, its layout, and a mod that was written against it. Never edit `abi1/`.

use std::fmt::Write;
use std::mem::offset_of;
use std::process::Command;

use gameplay_api::abi::*;
use gameplay_api::{Angle, CellPos as EcCellPos, Fixed, Vec3 as EcVec3};

use crate::kit::{CHECKOUT, Machine, library_name, said};

const FROZEN: &str = "tests/program/abi1";
const TODAYS: &str = "gameplay-api/include";

/// A struct's name, its size in ABI 1 and in Rust today, and each member's name and offset in both.
type Layout = (&'static str, [usize; 2], Vec<(&'static str, [usize; 2])>);

macro_rules! layouts {
    ($($name:ident $size:literal { $($member:ident $offset:literal),+ })+) => {
        vec![$((
            stringify!($name),
            [$size, size_of::<$name>()],
            vec![$((stringify!($member), [$offset, offset_of!($name, $member)])),+],
        )),+]
    };
}

/// With 64-bit pointers.
fn layouts() -> Vec<Layout> {
    layouts! {
        EcVec3 12 { x 0, y 4, z 8 }
        EcCellPos 8 { x 0, y 4 }
        EcStr 16 { bytes 0, length 8 }
        EcValue 24 { ty 0, vector 4, word 16 }
        EcField 56 { name 0, help 16, initial 32 }
        EcAbout 48 { name 0, help 16, fields 32, field_count 40 }
        EcController 72 { size 0, about 8, think 56, react 64 }
        EcTile 112 { size 0, about 8, enter 56, stay 64, leave 72, used 80, shot 88, signal 96, tick 104 }
        EcFunction 80 { size 0, about 8, parameters 56, parameter_count 64, result 68, run 72 }
        EcGameTick 64 { size 0, about 8, run 56 }
        EcHudItem 48 { size 0, field 8, label 24, most 40, options 44 }
        EcAction 56 { size 0, name 8, label 24, controls 40 }
        EcRegistry 72 {
            size 0, controller 8, tile 16, function 24, script 32, game_tick 40, hud_item 48, action 56, refuse 64
        }
        EcMod 64 { size 0, abi 4, id 8, version 24, needs 40, declare 56 }
        EcCommand 80 {
            size 0, verb 4, entity 8, name 16, target 24, text 32, cell 48, at 56, amount 68, facing 72, reserved 74
        }
        EcBody 104 {
            at 0, vel 12, drift 24, impact 36, carried 48, half_width 60, height 64, step 68, facing 72, pitch 74,
            flags 76, health 80, scale 84, attached 88, support 96
        }
        EcInput 20 { held 0, pressed 4, ahead 8, aside 12, turn 16, look 18 }
        EcCell 28 { flags 0, low 4, rise 8, high 12, water 16, open 20, facing 24, uphill 26 }
        EcHit 20 { at 0, cell 12 }
        EcHost 168 {
            size 0, extension 8, fault 16, queue 24, get 32, set 40, get_cell 48, set_cell 56, body 64, cell 72,
            has_property 80, fits 88, trace 96, nearby 104, random 112, name 120, spelling 128, flag 136,
            has_key 144, get_kind 152, action 160
        }
        EcCall 112 {
            size 0, host 8, entity 16, body 24, input 32, player 40, cell 48, signal 56, state_ticks 64,
            argument_count 68, arguments 72, result 80, skill 104, peaceful 108
        }
        EcNotes 16 { size 0, note 8 }
    }
}

/// Whether a struct comes with a size, as its first member or beside it.
fn may_grow((name, _, members): &Layout) -> bool {
    members[0].0 == "size" || ["EcBody", "EcCell", "EcInput"].contains(name)
}

/// Compiles strictly against the header in one of the checkout's folders.
fn compile(machine: &Machine, header: &str, arguments: &[&str]) {
    let mut cc = Command::new("cc");
    cc.current_dir(machine.path("")).args(["-Wall", "-Wextra", "-pedantic", "-Werror"]);
    let done = cc.arg(format!("-I{CHECKOUT}/{header}")).args(arguments).output().unwrap();
    assert!(done.status.success(), "{}", said(&done));
}

fn header(folder: &str) -> String {
    std::fs::read_to_string(format!("{CHECKOUT}/{folder}/embercast.h")).unwrap()
}

#[test]
fn rust_keeps_every_size_and_offset() {
    for layout in layouts() {
        let (name, [frozen, now], members) = &layout;
        assert!(now == frozen || now > frozen && may_grow(&layout), "{name} has {now} bytes");
        members.iter().for_each(|(member, [frozen, now])| assert_eq!(now, frozen, "{name}.{member}"));
    }
}

#[test]
fn c_has_the_same_sizes_and_offsets_and_no_padding_in_both_headers() {
    for (folder, side) in [(FROZEN, 0), (TODAYS, 1)] {
        let (machine, mut source) = (Machine::new(), "#include \"embercast.h\"\n".to_owned());
        for (name, size, members) in layouts() {
            writeln!(source, "_Static_assert(sizeof({name}) == {}, \"{name}\");", size[side]).unwrap();
            for (member, offset) in members {
                let member = if member == "ty" { "type" } else { member };
                writeln!(
                    source,
                    "_Static_assert(offsetof({name}, {member}) == {}, \"{member}\");",
                    offset[side]
                )
                .unwrap();
            }
        }
        machine.write("layout.c", source);
        // A later member could land in padding, which an earlier mod leaves unset.
        compile(&machine, folder, &["-std=c11", "-Wpadded", "-fsyntax-only", "layout.c"]);
    }
    assert_eq!(header(FROZEN).matches("struct Ec").count() - 2, layouts().len(), "each struct is listed");
}

#[test]
fn todays_header_has_only_added_to_the_frozen_one() {
    let code = |folder: &str| -> Vec<String> {
        let text = header(folder);
        text.lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with("//"))
            .map(String::from)
            .collect()
    };
    let mut todays = code(TODAYS).into_iter();
    for line in code(FROZEN) {
        assert!(todays.any(|same| same == line), "`{line}` has changed, moved or gone");
    }
}

#[test]
fn a_mod_for_abi_1_builds_and_plays() {
    let hashes = [FROZEN, TODAYS].map(|header| {
        let (machine, library) = (Machine::new(), library_name("veteran"));
        // Beside the frozen header, it would find that one first.
        machine.write("veteran.c", include_str!("abi1/veteran.c"));
        machine.write("veteran.toml", include_str!("abi1/veteran.toml"));
        compile(&machine, header, &["-std=c99", "-shared", "-fPIC", "veteran.c", "-o", &library]);
        machine.run(&format!("test veteran.toml --mod {library}"));
        machine.sim(&format!("veteran.toml --mod {library}"), "40 forward salute")["hash"].clone()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn the_headers_maths_is_the_hosts() {
    let machine = Machine::new();
    machine.write(
        "maths.c",
        r#"#include <stdio.h>
           #include "embercast.h"
           int main(void) {
             for (int a = 0; a < 65536; a++) printf("%d %d\n", ec_sin(a), ec_mul(ec_cos(a), -7777777));
           }"#,
    );
    compile(&machine, TODAYS, &["maths.c", "-o", "maths"]);
    let printed = said(&Command::new(machine.path("maths")).output().unwrap());
    let line = |angle: Angle| format!("{} {}", angle.sin().0, (angle.cos() * Fixed(-7_777_777)).0);
    assert!(printed.lines().eq((0..=u16::MAX).map(Angle).map(line)));
}
