//! JSON in, with errors placed by line; JSON out, laid out to be read and compared.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use serde_json::ser::Formatter;

use super::{FileError, text::Text};

pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, FileError> {
    serde_json::from_str(text).map_err(|error| explain(&error, text))
}

pub(super) fn explain(error: &serde_json::Error, text: &str) -> FileError {
    if text.trim().is_empty() {
        return FileError::new("the file is empty");
    }
    let message = error.to_string();
    let cause = match message.rsplit_once(" at line ") {
        _ if error.is_eof() => FileError::cut_off(),
        Some((cause, _)) => FileError::new(cause),
        None => FileError::new(&message),
    };
    cause.at(format_args!("line {}, column {}", error.line(), error.column()))
}

/// The keys that say what one of our own files is.
#[derive(Deserialize)]
#[serde(expecting = "an object in braces")]
pub(super) struct Header {
    format: Option<Text<String>>,
    version: Option<Text<String>>,
}

impl Header {
    fn is(&self, format: &str) -> bool {
        self.format.as_ref().is_some_and(|found| found.0.eq_ignore_ascii_case(format))
    }

    /// Whether `text` says that it is in this format.
    pub fn names(text: &str, format: &str) -> bool {
        parse::<Self>(text).is_ok_and(|header| header.is(format))
    }

    /// Refuses another format or a newer version before any of the rest is read.
    pub fn check(text: &str, format: &str, newest: u32) -> Result<(), FileError> {
        let header: Self = parse(text)?;
        if !header.is(format) {
            return Err(FileError::new(format_args!("it lacks \"format\": \"{format}\"")));
        }
        let Some(Text(version)) = header.version else {
            return Err(FileError::new(format_args!("it lacks \"version\": {newest}")));
        };
        match version.parse::<f64>() {
            Ok(number) if number > newest.into() => Err(FileError::new(format_args!(
                "this is version {version} of the format, from a newer Hexfield; \
                 this one reads version {newest}"
            ))),
            Ok(1.0..) => Ok(()),
            _ => Err(FileError::new(format_args!("there is no version {version} of the format"))),
        }
    }
}

/// Writes `value` with a line for each of its keys, and for each entry under the keys in `listed`.
/// All else stays on one line.
pub(super) fn write(value: &impl Serialize, listed: &[&str]) -> String {
    let layout = Lines { listed, list_next: true, open: Vec::new(), fresh: true };
    let mut output = serde_json::Serializer::with_formatter(Vec::new(), layout);
    value.serialize(&mut output).expect("our models have only string keys");
    String::from_utf8(output.into_inner()).expect("JSON is UTF-8") + "\n"
}

struct Lines<'a> {
    listed: &'a [&'a str],
    /// Whether a container that opens now gets a line for each entry.
    list_next: bool,
    /// That choice for each open container.
    open: Vec<bool>,
    /// Whether the innermost container is still empty.
    fresh: bool,
}

impl Lines<'_> {
    fn begin<W: Write + ?Sized>(&mut self, output: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.open.push(std::mem::take(&mut self.list_next));
        self.fresh = true;
        output.write_all(bracket)
    }

    fn new_line<W: Write + ?Sized>(&self, output: &mut W) -> io::Result<()> {
        let indent = 2 * self.open.iter().filter(|&&listed| listed).count();
        write!(output, "\n{:indent$}", "")
    }

    fn entry<W: Write + ?Sized>(&mut self, output: &mut W, padded: bool) -> io::Result<()> {
        self.list_next = false;
        let first = std::mem::take(&mut self.fresh);
        output.write_all(if first { b"" } else { b"," })?;
        if self.open.last() == Some(&true) {
            return self.new_line(output);
        }
        output.write_all(if first && !padded { b"" } else { b" " })
    }

    fn end<W: Write + ?Sized>(&mut self, output: &mut W, bracket: &str) -> io::Result<()> {
        let (listed, empty) = (self.open.pop() == Some(true), std::mem::take(&mut self.fresh));
        if listed && !empty {
            self.new_line(output)?;
        }
        output.write_all(if listed || empty { bracket.trim() } else { bracket }.as_bytes())
    }
}

impl Formatter for Lines<'_> {
    fn begin_array<W: Write + ?Sized>(&mut self, output: &mut W) -> io::Result<()> {
        self.begin(output, b"[")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, output: &mut W) -> io::Result<()> {
        self.begin(output, b"{")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, output: &mut W, _: bool) -> io::Result<()> {
        self.entry(output, false)
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, output: &mut W, _: bool) -> io::Result<()> {
        self.entry(output, true)
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        to: &mut W,
        text: &str,
    ) -> io::Result<()> {
        // The last string before a container is its key.
        self.list_next = self.listed.contains(&text);
        to.write_all(text.as_bytes())
    }

    fn write_f32<W: Write + ?Sized>(&mut self, output: &mut W, value: f32) -> io::Result<()> {
        write!(output, "{value}")
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, output: &mut W) -> io::Result<()> {
        output.write_all(b": ")
    }

    fn end_array<W: Write + ?Sized>(&mut self, output: &mut W) -> io::Result<()> {
        self.end(output, "]")
    }

    fn end_object<W: Write + ?Sized>(&mut self, output: &mut W) -> io::Result<()> {
        self.end(output, " }")
    }
}
