//! The WGSL of every stage, joined into one module that the build has validated, and the constants that it
//! shares with the CPU renderer.

/// The whole module: the constants, then each `.wgsl` file.
pub const WGSL: &str = include_str!(concat!(env!("OUT_DIR"), "/embercast.wgsl"));

macro_rules! shared {
    ($($(#[$doc:meta])+ $name:ident: $type:ident = $value:expr;)*) => {
        $($(#[$doc])+ pub const $name: $type = $value;)*
    };
}

include!("constants.rs");
include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
