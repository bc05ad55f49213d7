//! Tiled's XML syntax.

use std::{borrow::Cow, fmt::Write};

use quick_xml::{
    Reader, XmlVersion,
    errors::SyntaxError,
    escape::{escape, resolve_predefined_entity},
    events::{BytesStart, Event},
};

use super::node::{Budget, Node};
use crate::formats::FileError;

pub(super) fn parse(text: &str) -> Result<Node<'_>, FileError> {
    let mut reader = Reader::from_str(text);
    tree(&mut reader).map_err(|error| error.at_byte(text, reader.buffer_position() as usize))
}

fn tree<'a>(reader: &mut Reader<&'a [u8]>) -> Result<Node<'a>, FileError> {
    let mut budget = Budget::new();
    let mut open: Vec<Node> = Vec::new();
    reader.config_mut().expand_empty_elements = true;
    loop {
        let text = match reader.read_event().map_err(explain)? {
            Event::Start(start) => {
                let in_data = open.last_mut().filter(|node| matches!(&*node.tag, "data" | "chunk"));
                if let Some(data) = in_data.filter(|_| start.name().0.eq_ignore_ascii_case(b"tile"))
                {
                    let gid = element(&start, &mut Budget::new())?.number_or("gid", 0)?;
                    budget.push(&mut data.numbers, gid)?;
                    reader.read_to_end(start.name()).map_err(FileError::new)?;
                } else if open.len() == Budget::MAX_DEPTH {
                    return Err(FileError::new("its elements are nested too deeply"));
                } else {
                    open.push(element(&start, &mut budget)?);
                }
                continue;
            }
            Event::End(_) => {
                let closed = open.pop().unwrap_or_default();
                match open.last_mut() {
                    Some(parent) => parent.children.push(closed),
                    None => return Ok(closed),
                }
                continue;
            }
            Event::Text(text) => text.decode().map_err(FileError::new)?,
            Event::CData(text) => text.decode().map_err(FileError::new)?,
            Event::GeneralRef(name) => match name.resolve_char_ref().map_err(FileError::new)? {
                Some(letter) => Cow::Owned(letter.to_string()),
                None => resolve_predefined_entity(&name.decode().map_err(FileError::new)?)
                    .ok_or_else(|| FileError::new("this is not an entity that XML defines"))?
                    .into(),
            },
            Event::Eof => return Err(FileError::cut_off()),
            _ => continue,
        };
        if let Some(node) = open.last_mut().filter(|_| !text.trim_ascii_start().is_empty()) {
            node.text += text;
        }
    }
}

fn explain(error: quick_xml::Error) -> FileError {
    // Nearly all syntax errors are markup that the end of the file leaves open.
    match error {
        quick_xml::Error::Syntax(syntax) if syntax != SyntaxError::InvalidBangMarkup => {
            FileError::cut_off()
        }
        other => FileError::new(other),
    }
}

fn element<'a>(start: &BytesStart, budget: &mut Budget) -> Result<Node<'a>, FileError> {
    budget.item()?;
    let mut node = Node::new(&String::from_utf8_lossy(start.name().0));
    // Looking for repeated attributes would take quadratic time; the first one counts.
    for attribute in start.attributes().with_checks(false) {
        budget.item()?;
        let attribute = attribute.map_err(FileError::new)?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(FileError::new)?;
        node = node.with(&String::from_utf8_lossy(attribute.key.0), value);
    }
    Ok(node)
}

pub(super) fn write(root: &Node) -> String {
    let mut text = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    write_element(root, root, 0, &mut text);
    text
}

fn write_element(node: &Node, parent: &Node, depth: usize, text: &mut String) {
    _ = write!(text, "{:depth$}<{}", "", node.tag);
    for (key, value) in &node.attributes {
        _ = write!(text, " {key}=\"");
        for letter in escape(value).chars() {
            match letter {
                // Written as they are, these would be read as spaces.
                '\t' | '\n' | '\r' => _ = write!(text, "&#{};", u32::from(letter)),
                // XML cannot hold these in any form.
                ..' ' | '\u{fffe}' | '\u{ffff}' => text.push(' '),
                _ => text.push(letter),
            }
        }
        text.push('"');
    }
    if node.children.is_empty() && node.numbers.is_empty() {
        return text.push_str("/>\n");
    }
    text.push('>');
    node.write_numbers(parent.columns(), text);
    for child in &node.children {
        write_element(child, node, depth + 1, text);
    }
    _ = writeln!(text, "{:depth$}</{}>", "", node.tag);
}
