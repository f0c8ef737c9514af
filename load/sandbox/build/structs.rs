//! Writes how each of the ABI's structs crosses between the two memories.

use crate::abi::{Abi, Member, Type};

/// The one struct with pointers that goes from the host to the mod.
const CALL: &str = "EcCall";

pub(crate) fn write(abi: &Abi) -> String {
    let each = abi.structs.iter().filter(|(_, found)| !found.is_table()).map(|(name, found)| {
        if name == CALL {
            lowering(abi, &found.members)
        } else if abi.is_plain(&Type::Struct(name.clone())) {
            plain(abi, name, &found.members)
        } else {
            lifting(abi, name, &found.members)
        }
    });
    each.collect()
}

/// The host reads and writes such a struct where it lies. Padding would show the mod bytes of the host's.
fn plain(abi: &Abi, name: &str, members: &[Member]) -> String {
    let size = abi.layout(&Type::Struct(name.into())).size;
    let filled: usize = members.iter().map(|member| abi.layout(&member.ty).size).sum();
    assert_eq!(filled, size, "`{name}` has padding; give it a `reserved` member");
    format!("unsafe impl Plain for {name} {{}}\nconst _: () = assert!(size_of::<{name}>() == {size});\n")
}

/// A pointer in a struct is to as many items as the next member says.
fn lifting(abi: &Abi, name: &str, members: &[Member]) -> String {
    let layout = abi.layout(&Type::Struct(name.into()));
    let is_sized = members[0].name == "size";
    let mut values = String::new();
    for (place, (member, offset)) in members.iter().zip(&layout.offsets).enumerate() {
        let value = match &member.ty {
            Type::Integer(width) if is_sized && place == 0 => {
                format!("size_for_host::<Self>(read::<{width}>(bytes, 0).into()) as {width}")
            }
            Type::Pointer { is_mut: false, .. } => {
                let Some(Member { ty: Type::Integer(width), .. }) = members
                    .get(place + 1)
                    .filter(|next| next.name == "length" || next.name.ends_with("_count"))
                else {
                    panic!("`{name}.{}` must be followed by its `length` or `…_count`", member.name);
                };
                let count = format!("read::<{width}>(bytes, {})", layout.offsets[place + 1]);
                format!("memory.list(read(bytes, {offset}), {count}.into())?")
            }
            Type::ModFunction => format!("unsafe {{ numbered(read(bytes, {offset})) }}"),
            Type::Pointer { .. } | Type::HostFunction { .. } => {
                panic!("the bridge has no rule for `{name}.{}`", member.name)
            }
            _ => format!("Lift::lift(&bytes[{offset}..], memory)?"),
        };
        values += &format!("            {}: {value},\n", member.name);
    }
    let claimed = match &members[0].ty {
        Type::Integer(width) if is_sized => {
            format!("Some(memory.value::<{width}>(address)?.into())")
        }
        _ => "None".into(),
    };
    format!(
        "impl Lift for {name} {{
    const SIZE: usize = {size};
    fn claimed_size(memory: &mut Memory, address: u32) -> Result<Option<u64>, Trap> {{
        Ok({claimed})
    }}
    fn lift(bytes: &[u8], memory: &mut Memory) -> Result<Self, Trap> {{
        Ok(Self {{\n{values}        }})
    }}
}}\n",
        size = layout.size
    )
}

/// Each of the call's pointers is given by the member of `CallPlaces` with its name.
fn lowering(abi: &Abi, members: &[Member]) -> String {
    let layout = abi.layout(&Type::Struct(CALL.into()));
    let mut constants = format!("pub(crate) const CALL_SIZE: usize = {};\n", layout.size);
    let mut lines = String::new();
    for (Member { name, ty }, offset) in members.iter().zip(&layout.offsets) {
        let value = match ty {
            _ if name == "size" => "CALL_SIZE as u64".into(),
            Type::Pointer { .. } => format!("places.{name}"),
            _ => format!("call.{name}"),
        };
        lines += &format!("    write(bytes, {offset}, {value});\n");
        if name == "result" {
            constants += &format!("pub(crate) const RESULT_IN_CALL: usize = {offset};\n");
        }
    }
    format!(
        "{constants}#[inline]
pub(crate) fn lower_call(call: &EcCall, places: &CallPlaces, bytes: &mut [u8]) {{\n{lines}}}\n"
    )
}
