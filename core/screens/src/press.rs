//! The press of a button, as a tick's input has it and as an input file writes it.

use embercast_world::folded;
use gameplay_api::Name;

/// The press of a button.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Press {
    /// The screen; none for the top one.
    pub screen: Name,
    /// The button.
    pub button: Name,
    /// Its place, from 1, in each list that it is in, from the outermost. The rest are 0.
    pub places: [u16; Self::DEPTH],
}

/// Whether it can name a screen or a button in an input file.
pub(crate) fn is_word(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
}

impl Press {
    /// The most lists that can be one inside another.
    pub const DEPTH: usize = 3;
    /// What closing a screen is called, in place of a button's name.
    pub const BACK: &str = "back";

    /// Closes a screen.
    pub fn back(screen: &str) -> Self {
        Self { screen: Name::of(screen), button: Name::of(Self::BACK), places: [0; Self::DEPTH] }
    }

    /// Reads `buy`, `buy.3` or `shop.buy.3`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = folded(text);
        let parts: Vec<&str> = text.split('.').collect();
        let (names, numbers) = parts.split_at(parts.iter().take_while(|part| is_word(part)).count());
        let mut press = match names {
            [button] => Self { button: Name::of(button), ..Self::default() },
            [screen, button] => {
                Self { screen: Name::of(screen), button: Name::of(button), ..Self::default() }
            }
            _ => return None,
        };
        for (depth, number) in numbers.iter().enumerate() {
            *press.places.get_mut(depth)? = number.parse().ok().filter(|place| *place > 0)?;
        }
        Some(press)
    }

    /// As [`parse`](Self::parse) reads it. A name that has no spelling is written as one that none has.
    pub fn written<'a>(self, spelling: impl Fn(Name) -> Option<&'a str>) -> String {
        let spelt = |name: Name| match spelling(name) {
            Some(spelling) => spelling.to_owned(),
            None if name == Name::of(Self::BACK) => Self::BACK.to_owned(),
            None => format!("unknown-{:x}", name.0),
        };
        let names = [self.screen, self.button].into_iter().filter(|name| *name != Name::NONE).map(spelt);
        let places = self.places.iter().take_while(|place| **place > 0).map(u16::to_string);
        names.chain(places).collect::<Vec<_>>().join(".")
    }
}
