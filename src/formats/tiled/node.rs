//! The tree that both of Tiled's syntaxes are read into and written from. It has the shape of the
//! XML.

use std::{
    borrow::Cow,
    fmt::{self, Write},
    str::FromStr,
};

use crate::formats::FileError;

/// An XML element, or a JSON object. Tags and keys are in lower case.
#[derive(Debug, Default)]
pub(super) struct Node<'a> {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Node<'a>>,
    pub text: Cow<'a, str>,
    /// Tile numbers that came as a JSON list or as one element each.
    pub numbers: Vec<u32>,
}

/// What a file may still add to its tree.
pub(super) struct Budget {
    items: usize,
    numbers: usize,
}

impl Budget {
    /// Deeper nesting than Tiled's groups ever have, and shallow enough for any stack.
    pub const MAX_DEPTH: usize = 60;
    const MAX_ITEMS: usize = 1_500_000;

    pub const fn new() -> Self {
        Self { items: Self::MAX_ITEMS, numbers: crate::map::Art::MAX_LAYER_CELLS }
    }

    /// Takes one element or attribute.
    pub fn item(&mut self) -> Result<(), FileError> {
        self.items = self.items.checked_sub(1).ok_or_else(|| {
            let most = Self::MAX_ITEMS;
            FileError::new(format_args!("it has more than the limit of {most} elements and values"))
        })?;
        Ok(())
    }

    /// Adds one tile number to a list.
    #[inline]
    pub fn push(&mut self, numbers: &mut Vec<u32>, number: u32) -> Result<(), FileError> {
        if self.numbers == 0 || numbers.len() == crate::grid::GridSize::MAX_CELLS as usize {
            return Err(FileError::new(crate::map::ArtError::TooManyLayers));
        }
        self.numbers -= 1;
        numbers.push(number);
        Ok(())
    }
}

impl Node<'_> {
    pub fn new(tag: &str) -> Self {
        Self { tag: tag.to_ascii_lowercase(), ..Self::default() }
    }

    pub fn with(mut self, key: &str, value: impl fmt::Display) -> Self {
        self.attributes.push((key.to_ascii_lowercase(), value.to_string()));
        self
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// An attribute exactly as it was written.
    pub fn raw(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    /// An attribute that is not blank, without stray spaces.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.raw(key).map(str::trim).filter(|value| !value.is_empty())
    }

    /// Whether an attribute is this word, in any letter case.
    pub fn is(&self, key: &str, word: &str) -> bool {
        self.get(key).is_some_and(|value| value.eq_ignore_ascii_case(word))
    }

    pub fn number<T: FromStr>(&self, key: &str) -> Result<Option<T>, FileError> {
        let parse = |value: &str| {
            value.parse().map_err(|_| FileError::new(format_args!("{key} cannot be \"{value}\"")))
        };
        self.get(key).map(parse).transpose()
    }

    pub fn number_or<T: FromStr>(&self, key: &str, usual: T) -> Result<T, FileError> {
        Ok(self.number(key)?.unwrap_or(usual))
    }

    pub fn required<T: FromStr>(&self, key: &str) -> Result<T, FileError> {
        self.number(key)?
            .ok_or_else(|| FileError::new(format_args!("the {} has no {key}", self.tag)))
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.get(key).and_then(truth)
    }

    pub fn all<'s>(&'s self, tag: &'s str) -> impl Iterator<Item = &'s Self> + Clone {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    /// The value of a custom property whose name is this in any letter case.
    pub fn property(&self, name: &str) -> Option<&str> {
        let property =
            self.child("properties")?.children.iter().find(|one| one.is("name", name))?;
        property.get("value").or(Some(property.text.trim())).filter(|value| !value.is_empty())
    }

    /// Adds a `data` element's tile numbers to `text`, with commas and a line for each row.
    pub fn write_numbers(&self, columns: usize, text: &mut String) {
        for (index, number) in self.numbers.iter().enumerate() {
            text.push_str(if index == 0 {
                "\n"
            } else if index % columns == 0 {
                ",\n"
            } else {
                ","
            });
            match number {
                0 => text.push('0'),
                _ => _ = write!(text, "{number}"),
            }
        }
        text.push('\n');
    }

    /// A layer's width in cells.
    pub fn columns(&self) -> usize {
        self.number("width").ok().flatten().unwrap_or(1)
    }

    /// How an error refers to it.
    pub fn title(&self) -> String {
        match self.get("name").or(self.get("source")) {
            Some(name) => format!("{} \"{name}\"", self.tag),
            None => self.tag.clone(),
        }
    }
}

pub(super) fn truth(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "1" | "true" | "yes" => Some(true),
        "0" | "false" | "no" => Some(false),
        _ => None,
    }
}
