//! Tiled's JSON syntax, reshaped to and from the tree of its XML.

use std::fmt::{self, Write};

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess};

use super::node::{Budget, Node};
use crate::formats::{FileError, json};

/// The key of each list of objects, and the tag of its entries.
const LISTS: [(&str, &str); 6] = [
    ("tilesets", "tileset"),
    ("tiles", "tile"),
    ("objects", "object"),
    ("chunks", "chunk"),
    ("properties", "property"),
    ("layers", "layer"),
];

/// Lists that are only read, and that are an element of their own in XML.
const WRAPPED: [(&str, &str); 3] =
    [("animation", "frame"), ("polygon", "corner"), ("polyline", "corner")];

/// The attributes of an image element, and their keys on the object that has the image.
const IMAGE_KEYS: [(&str, &str); 4] = [
    ("source", "image"),
    ("width", "imagewidth"),
    ("height", "imageheight"),
    ("trans", "transparentcolor"),
];

pub(super) fn parse<'a>(text: &'a str, tag: &str) -> Result<Node<'a>, FileError> {
    let mut holder = Node::default();
    let mut input = serde_json::Deserializer::from_str(text);
    let seed = Value { key: tag, parent: &mut holder, budget: &mut Budget::new() };
    seed.deserialize(&mut input)
        .and_then(|()| input.end())
        .map_err(|error| json::explain(&error, text))?;
    holder.children.pop().ok_or_else(|| FileError::new("this is not a Tiled file"))
}

/// Reads the value under `key` into `parent`.
struct Value<'s, 'a> {
    key: &'s str,
    parent: &'s mut Node<'a>,
    budget: &'s mut Budget,
}

impl<'a> DeserializeSeed<'a> for Value<'_, 'a> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, input: D) -> Result<(), D::Error> {
        self.budget.item().map_err(de::Error::custom)?;
        input.deserialize_any(self)
    }
}

impl Value<'_, '_> {
    #[expect(clippy::unnecessary_wraps, reason = "every visit returns this")]
    fn scalar<E>(self, value: &dyn fmt::Display) -> Result<(), E> {
        match self.key {
            "data" => self.parent.text = value.to_string().into(),
            key => self.parent.attributes.push((key.to_owned(), value.to_string())),
        }
        Ok(())
    }
}

impl<'a> de::Visitor<'a> for Value<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a Tiled value")
    }

    fn visit_str<E>(self, value: &str) -> Result<(), E> {
        self.scalar(&value)
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.scalar(&value)
    }

    fn visit_i64<E>(self, value: i64) -> Result<(), E> {
        self.scalar(&value)
    }

    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        self.scalar(&value)
    }

    fn visit_f64<E>(self, value: f64) -> Result<(), E> {
        self.scalar(&value)
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut input: A) -> Result<(), A::Error> {
        let Self { key, parent, budget } = self;
        if key == "data" {
            while let Some(number) = input.next_element()? {
                budget.push(&mut parent.numbers, number).map_err(de::Error::custom)?;
            }
        } else if let Some(&(_, tag)) = LISTS.iter().chain(&WRAPPED).find(|(list, _)| *list == key)
        {
            let mut list = Node::new(key);
            while input.next_element_seed(Value { key: tag, parent: &mut list, budget })?.is_some()
            {
            }
            if key == "properties" || WRAPPED.contains(&(key, tag)) {
                parent.children.push(list);
            } else {
                parent.children.append(&mut list.children);
            }
        } else {
            while input.next_element::<IgnoredAny>()?.is_some() {}
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut input: A) -> Result<(), A::Error> {
        let mut node = Node::new(self.key);
        while let Some(key) = input.next_key::<String>()? {
            let key = &key.trim().to_ascii_lowercase();
            input.next_value_seed(Value { key, parent: &mut node, budget: self.budget })?;
        }
        self.parent.children.push(reshaped(node));
        Ok(())
    }
}

/// Moves what JSON keeps on an object to where XML has it.
fn reshaped(mut node: Node<'_>) -> Node<'_> {
    let moved = |node: &Node, tag, keys: &[(&str, &str)]| {
        let found = keys.iter().filter_map(|&(new, old)| Some((new, node.get(old)?)));
        found.fold(Node::new(tag), |child, (key, value)| child.with(key, value))
    };
    if node.get("image").is_some() {
        node.children.push(moved(&node, "image", &IMAGE_KEYS));
    }
    match node.get("type").filter(|_| node.tag == "layer").map(str::to_ascii_lowercase) {
        Some(kind) if kind == "tilelayer" => {
            let keys = [("encoding", "encoding"), ("compression", "compression")];
            let mut data = moved(&node, "data", &keys);
            data.text = std::mem::take(&mut node.text);
            data.numbers = std::mem::take(&mut node.numbers);
            data.children.extend(node.children.extract_if(.., |child| child.tag == "chunk"));
            node.children.push(data);
        }
        Some(kind) => node.tag = kind,
        None => {}
    }
    node
}

pub(super) fn write(root: &Node) -> String {
    let mut text = String::new();
    write_object(root, 0, &mut text);
    text + "\n"
}

/// An attribute as the type that Tiled gives it.
fn typed(node: &Node, key: &str, value: &str) -> String {
    const WORDS: [&str; 8] = [
        "name",
        "type",
        "version",
        "source",
        "orientation",
        "renderorder",
        "staggeraxis",
        "staggerindex",
    ];
    match key {
        "visible" | "infinite" => (value == "1").to_string(),
        _ if WORDS.contains(&key) || (key == "value" && node.is("type", "string")) => {
            serde_json::Value::from(value).to_string()
        }
        _ => value.to_owned(),
    }
}

fn write_object(node: &Node, depth: usize, text: &mut String) {
    let mut separator = "{ ";
    let mut key = |key: &str, text: &mut String| {
        _ = write!(text, "{}\"{key}\": ", std::mem::replace(&mut separator, ", "));
    };
    let kinds = [("map", "map"), ("layer", "tilelayer"), ("objectgroup", "objectgroup")];
    if let Some((_, kind)) = kinds.into_iter().find(|&(tag, _)| tag == node.tag) {
        key("type", text);
        _ = write!(text, "\"{kind}\"");
    }
    let own = node.attributes.iter().map(|(name, value)| (name.as_str(), typed(node, name, value)));
    let image = IMAGE_KEYS.into_iter().filter_map(|(name, outer)| {
        Some((outer, typed(node, name, node.child("image")?.raw(name)?)))
    });
    for (name, value) in
        own.chain(image).chain(node.child("point").map(|_| ("point", "true".to_owned())))
    {
        key(name, text);
        text.push_str(&value);
    }
    if let Some(offset) = node.child("tileoffset") {
        key("tileoffset", text);
        write_object(offset, depth, text);
    }
    if let Some(data) = node.child("data") {
        key("data", text);
        text.push('[');
        data.write_numbers(node.columns(), text);
        text.push(']');
    }
    for (list, tag) in LISTS {
        let belongs =
            |child: &&Node| child.tag == tag || (tag, &*child.tag) == ("layer", "objectgroup");
        let entries: Vec<_> =
            node.child(list).unwrap_or(node).children.iter().filter(belongs).collect();
        // A map has these two lists even when they are empty.
        if !entries.is_empty() || (node.tag == "map" && matches!(tag, "tileset" | "layer")) {
            key(list, text);
            text.push('[');
            for (index, entry) in entries.into_iter().enumerate() {
                _ = write!(text, "{}\n{:depth$}  ", if index == 0 { "" } else { "," }, "");
                write_object(entry, depth + 2, text);
            }
            text.push(']');
        }
    }
    text.push_str(" }");
}
