//! The menus: what each one says, and how one moves through them. What a row does is for a session to carry out.

mod command;
mod list;
mod page;
mod pages;
mod rows;

pub use command::{Command, Question, Screen};
pub use list::{Ends, Menu};
pub use page::Page;
pub use pages::Pages;
