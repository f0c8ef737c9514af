//! Reads the ABI's structs, and lays them out as a compiler for wasm32 does.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use syn::{Attribute, Expr, Item, Lit, Meta, ReturnType};

/// The size of a pointer in wasm32.
const POINTER: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Type {
    /// An integer, by its name in Rust.
    Integer(String),
    /// A struct, with named members or as a newtype.
    Struct(String),
    Array(Box<Type>, usize),
    Pointer {
        to: Box<Type>,
        is_mut: bool,
    },
    /// One of the host's functions: its parameters, and whether it gives a pointer instead of a status.
    HostFunction {
        parameters: Vec<Member>,
        gives_pointer: bool,
    },
    /// One of the mod's, which may be null.
    ModFunction,
}

/// A struct's member, or a function's parameter.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Member {
    pub(crate) name: String,
    pub(crate) ty: Type,
}

pub(crate) struct Struct {
    pub(crate) members: Vec<Member>,
    /// The name that a mod asks for it by. The doc comment of an extension's table starts with that.
    pub(crate) extension: Option<String>,
}

pub(crate) struct Layout {
    pub(crate) size: usize,
    align: usize,
    /// Of a struct's members.
    pub(crate) offsets: Vec<usize>,
}

pub(crate) struct Abi {
    pub(crate) structs: BTreeMap<String, Struct>,
}

impl Abi {
    /// Every struct in `abi/`, and those of the files beside it that have C's layout.
    pub(crate) fn read(source: &Path) -> Self {
        let in_abi = fs::read_dir(source.join("abi")).expect("the ABI's folder is there");
        let mut files: Vec<PathBuf> = in_abi.map(|entry| entry.expect("it can be listed").path()).collect();
        files.retain(|file| file.extension().is_some_and(|ending| ending == "rs"));
        files.extend(["maths.rs", "value.rs"].map(|file| source.join(file)));
        let parse =
            |file| syn::parse_file(&fs::read_to_string(file).expect("it is text")).expect("it is Rust");
        let items: Vec<Item> = files.iter().flat_map(|file| parse(file).items).collect();
        let mut aliases = BTreeMap::new();
        for item in &items {
            if let Item::Type(alias) = item {
                aliases.insert(alias.ident.to_string(), &*alias.ty);
            }
        }
        let mut structs = BTreeMap::new();
        for item in &items {
            if let Item::Struct(found) = item
                && found.attrs.iter().any(|attribute| attribute.path().is_ident("repr"))
            {
                let member = |field: &syn::Field| Member {
                    name: field.ident.as_ref().map_or("0".into(), ToString::to_string),
                    ty: translate(&field.ty, &aliases),
                };
                let members = found.fields.iter().map(member).collect();
                structs
                    .insert(found.ident.to_string(), Struct { members, extension: extension(&found.attrs) });
            }
        }
        Self { structs }
    }

    pub(crate) fn layout(&self, ty: &Type) -> Layout {
        let scalar = |size: usize| Layout { size, align: size, offsets: Vec::new() };
        match ty {
            Type::Integer(name) => scalar(name[1..].parse::<usize>().expect("it has a width") / 8),
            Type::Pointer { .. } | Type::HostFunction { .. } | Type::ModFunction => scalar(POINTER),
            Type::Array(item, count) => Layout { size: self.layout(item).size * count, ..self.layout(item) },
            Type::Struct(name) => {
                let mut whole = Layout { size: 0, align: 1, offsets: Vec::new() };
                for member in &self.structs[name].members {
                    let Layout { size, align, .. } = self.layout(&member.ty);
                    let offset = whole.size.next_multiple_of(align);
                    whole.offsets.push(offset);
                    whole.size = offset + size;
                    whole.align = whole.align.max(align);
                }
                Layout { size: whole.size.next_multiple_of(whole.align), ..whole }
            }
        }
    }

    /// Whether it has no pointer, and so is laid out alike on both sides.
    pub(crate) fn is_plain(&self, ty: &Type) -> bool {
        match ty {
            Type::Integer(_) => true,
            Type::Array(item, _) => self.is_plain(item),
            Type::Struct(name) => self.structs[name].members.iter().all(|member| self.is_plain(&member.ty)),
            Type::Pointer { .. } | Type::HostFunction { .. } | Type::ModFunction => false,
        }
    }
}

impl Struct {
    /// Whether it is a table of the host's functions.
    pub(crate) fn is_table(&self) -> bool {
        self.members.iter().any(|member| matches!(member.ty, Type::HostFunction { .. }))
    }
}

fn extension(attributes: &[Attribute]) -> Option<String> {
    let Meta::NameValue(first) = &attributes.first()?.meta else { return None };
    let Expr::Lit(syn::ExprLit { lit: Lit::Str(comment), .. }) = &first.value else { return None };
    Some(comment.value().strip_prefix(" The extension `")?.split_once('`')?.0.to_owned())
}

fn translate(ty: &syn::Type, aliases: &BTreeMap<String, &syn::Type>) -> Type {
    match ty {
        syn::Type::Path(path) => {
            let name = path.path.segments.last().expect("a path has a name").ident.to_string();
            match aliases.get(&name) {
                Some(meant) => translate(meant, aliases),
                None if name == "Option" => Type::ModFunction,
                None if name.starts_with(['u', 'i']) => Type::Integer(name),
                None => Type::Struct(name),
            }
        }
        syn::Type::Ptr(pointer) => Type::Pointer {
            to: Box::new(translate(&pointer.elem, aliases)),
            is_mut: pointer.mutability.is_some(),
        },
        syn::Type::Array(syn::TypeArray {
            elem,
            len: Expr::Lit(syn::ExprLit { lit: Lit::Int(count), .. }),
            ..
        }) => Type::Array(Box::new(translate(elem, aliases)), count.base10_parse().expect("it is a length")),
        syn::Type::BareFn(function) => {
            let parameter = |input: &syn::BareFnArg| Member {
                name: input.name.as_ref().expect("the ABI names each parameter").0.to_string(),
                ty: translate(&input.ty, aliases),
            };
            let gives_pointer = matches!(&function.output, ReturnType::Type(_, result) if matches!(**result, syn::Type::Ptr(_)));
            Type::HostFunction { parameters: function.inputs.iter().map(parameter).collect(), gives_pointer }
        }
        _ => panic!("the ABI has a sort of type that the bridge has no rule for"),
    }
}
