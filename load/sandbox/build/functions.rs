//! Writes, for each function of the host's, one that takes a sandboxed mod's arguments and passes them on.

use crate::abi::{Abi, Member, Type};

/// The tables that a mod is handed, and need not ask for. They come first, in this order.
const HANDED: [&str; 2] = ["EcHost", "EcRegistry"];

pub(crate) fn write(abi: &Abi) -> String {
    let others =
        abi.structs.iter().filter(|(name, found)| found.is_table() && !HANDED.contains(&name.as_str()));
    let names: Vec<&str> = HANDED.into_iter().chain(others.map(|(name, _)| name.as_str())).collect();
    let mut text = format!("pub(super) const TABLE_COUNT: usize = {};\n", names.len());
    text += "pub(crate) static TABLES: [Table; TABLE_COUNT] = [\n";
    for (place, name) in names.iter().enumerate() {
        let table = &abi.structs[*name];
        assert!(
            table.extension.is_some() || HANDED.contains(name),
            "the doc comment of `{name}` must start: The extension `NAME`"
        );
        let layout = abi.layout(&Type::Struct(name.to_string()));
        text += &format!("Table {{ extension: {:?}, size: {}, functions: &[\n", table.extension, layout.size);
        for (member, offset) in table.members.iter().zip(layout.offsets).skip(1) {
            text += &function(abi, (name, place), member, offset);
        }
        text += "] },\n";
    }
    text + "];\n"
}

fn function(abi: &Abi, (table, place): (&str, usize), member: &Member, offset: usize) -> String {
    let name = &member.name;
    let Type::HostFunction { parameters, gives_pointer } = &member.ty else {
        panic!("`{table}.{name}` is no function");
    };
    let types: Vec<&str> = parameters.iter().map(|parameter| wasm_type(abi, &parameter.ty)).collect();
    let mut before = String::new();
    let mut after = String::new();
    let mut arguments = String::from("context.cast()");
    for index in 1..parameters.len() {
        before += &format!("        let a{index} = {};\n", argument(abi, parameters, index));
        arguments += &format!(", a{index}");
        if gives_text(&parameters[index].ty) {
            after += &format!("        unsafe {{ request.give_text({index}, status, a{index}) }}?;\n");
        }
    }
    let result = if *gives_pointer { "unsafe { request.extension(a1, status) }" } else { "status" };
    format!(
        "    Function {{ offset: {offset}, parameters: &[{types}], serve: |request| {{
        let Some((table, context)) = request.table({place}) else {{ return Ok({refused}) }};
{before}        let status = unsafe {{ ((*table.cast::<{table}>()).{name})({arguments}) }};
{after}        Ok({result})
    }} }},\n",
        types = types.join(", "),
        refused = if *gives_pointer { "0" } else { "EC_INVALID" },
    )
}

/// C passes a struct that has one scalar as that scalar, and any other by a pointer.
fn scalar_in<'a>(abi: &'a Abi, ty: &'a Type) -> Option<&'a str> {
    match ty {
        Type::Integer(name) => Some(name),
        Type::Struct(name) => match &abi.structs[name].members[..] {
            [only] => scalar_in(abi, &only.ty),
            _ => None,
        },
        _ => None,
    }
}

fn wasm_type(abi: &Abi, ty: &Type) -> &'static str {
    if scalar_in(abi, ty).is_some_and(|name| name.ends_with("64")) { "I64" } else { "I32" }
}

fn gives_text(ty: &Type) -> bool {
    matches!(ty, Type::Pointer { to, is_mut: true } if **to == Type::Struct("EcStr".into()))
}

/// A pointer is to one item, unless the next parameter is its `size` in bytes, its `count`, or a pointer to its `count`.
fn argument(abi: &Abi, parameters: &[Member], index: usize) -> String {
    let Member { name, ty } = &parameters[index];
    let next = parameters.get(index + 1).map(|next| (next.name.as_str(), &next.ty));
    let word = format!("request.word({index})");
    let next_word = format!("request.word({})", index + 1);
    let address = format!("{word} as u32");
    match ty {
        Type::Integer(width) => format!("{word} as {width}"),
        Type::Struct(name) => match scalar_in(abi, ty) {
            Some(width) => format!("{name}({word} as {width})"),
            None => format!("request.memory.value({address})?"),
        },
        _ if gives_text(ty) => format!("request.memory.room_for_text({address})"),
        Type::Pointer { to, .. } if abi.is_plain(to) => match next {
            Some(("size", _)) => format!("request.memory.sized({address}, {next_word})?"),
            Some(("count", Type::Integer(_))) => format!("request.memory.items({address}, {next_word})?"),
            Some(("count", _)) => format!("request.memory.counted({address}, {next_word} as u32)?"),
            _ => format!("request.memory.items({address}, 1)?"),
        },
        Type::Pointer { is_mut: false, .. } if !matches!(next, Some(("size" | "count", _))) => {
            format!("request.memory.list({address}, 1)?")
        }
        _ => panic!("the bridge has no rule for the parameter `{name}`"),
    }
}
