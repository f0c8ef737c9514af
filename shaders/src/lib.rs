//! The WGSL of every stage, joined into one module that the build has validated, and the constants and the span
//! that it shares with the CPU renderer.

/// The whole module: the constants, then each `.wgsl` file.
pub const WGSL: &str = include_str!(concat!(env!("OUT_DIR"), "/embercast.wgsl"));

macro_rules! shared {
    ($($(#[$doc:meta])+ $name:ident: $type:ident = $value:expr;)*) => {
        $($(#[$doc])+ pub const $name: $type = $value;)*
    };
}

macro_rules! span {
    ($($(#[$doc:meta])+ $field:ident,)*) => {
        /// Rows of one column that show one surface: a plane (floor or ceiling), or something upright.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        pub struct Span {
            $($(#[$doc])+ pub $field: i32,)*
        }

        /// Several [`Span`]s side by side, field by field.
        #[derive(Clone, Copy, Debug)]
        pub struct Spans<N> {
            $($(#[$doc])+ pub $field: N,)*
        }

        impl<N: Copy> Spans<N> {
            /// The fields, in their order.
            #[inline(always)]
            pub fn fields(&self) -> [N; size_of::<Span>() / 4] {
                [$(self.$field),*]
            }
        }

        impl From<&Spans<i32>> for Span {
            fn from(one: &Spans<i32>) -> Self {
                Self { $($field: one.$field),* }
            }
        }

        impl<N> From<[N; size_of::<Span>() / 4]> for Spans<N> {
            #[inline(always)]
            fn from([$($field),*]: [N; size_of::<Span>() / 4]) -> Self {
                Self { $($field),* }
            }
        }

        impl<N: From<i32>> From<&Span> for Spans<N> {
            #[inline(always)]
            fn from(span: &Span) -> Self {
                Self { $($field: span.$field.into()),* }
            }
        }
    };
}

include!("constants.rs");
include!("span.rs");
include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
