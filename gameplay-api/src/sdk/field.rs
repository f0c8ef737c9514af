//! Declaring the fields that the host keeps for a mod.

use core::marker::PhantomData;

use crate::Value;

/// One entry of a list that [`fields!`](crate::fields) makes.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// What scripts call it. Lists that have one name and type share the field.
    pub name: &'static str,
    /// One line for game makers.
    pub help: &'static str,
    /// Gives its type, and its value until something sets it.
    pub initial: fn() -> Value,
}

/// Names a field that holds a `T`, in the callbacks of whatever declared its list.
#[derive(Clone, Copy, Debug)]
pub struct Key<T> {
    pub(super) index: u32,
    holds: PhantomData<T>,
}

impl<T> Key<T> {
    /// The field at this place in its list.
    pub const fn at(index: u32) -> Self {
        Self { index, holds: PhantomData }
    }
}

/// Defines a list of [`Field`]s, and a [`Key`] for each.
///
/// After the list's name, each entry is a doc comment, which game makers see, and
/// `KEY: Type = "name", initial;`. The types are `Fixed`, `Number`, `i32`, `bool`, `Vec3`, `Entity` and `Name`,
/// and a [`List`](crate::sdk::List) or a [`Map`](crate::sdk::Map) of those.
#[macro_export]
macro_rules! fields {
    ($list:ident: $($(#[doc = $help:literal])+ $key:ident: $ty:ty = $name:literal, $initial:expr;)+) => {
        const $list: &[$crate::sdk::Field] = &[$($crate::sdk::Field {
            name: $name,
            help: concat!($($help),+),
            initial: || <$crate::Value as From<$ty>>::from($initial),
        }),+];
        $crate::fields!(@keys 0, $($key: $ty,)+);
    };
    (@keys $index:expr, $key:ident: $ty:ty, $($rest:tt)*) => {
        const $key: $crate::sdk::Key<$ty> = $crate::sdk::Key::at($index);
        $crate::fields!(@keys $index + 1, $($rest)*);
    };
    (@keys $index:expr,) => {};
}
