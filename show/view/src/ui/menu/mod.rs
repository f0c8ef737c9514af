//! The menus: what each one says, and how one moves through them. What a row does is for a session to carry out.

mod command;
mod list;
mod page;
mod pages;
mod rows;

pub(crate) use command::{Command, Question, Screen};
pub(crate) use list::{Ends, Menu};
pub(crate) use page::Page;
pub(crate) use pages::Pages;
