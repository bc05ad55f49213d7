//! What every text format shares: decoding, and values as people type them.

use std::{fmt, marker::PhantomData, num::NonZeroU8, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{FileError, files::check_length};
use crate::map::Cover;

/// A file's text, without any byte-order mark.
pub(super) fn decode(bytes: &[u8]) -> Result<&str, FileError> {
    check_length(bytes.len() as u64)?;
    let text = str::from_utf8(bytes).map_err(|error| {
        let sound = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
        FileError::new("this is not UTF-8 text; save the file as UTF-8")
            .at_byte(&sound, sound.len())
    })?;
    Ok(text.trim_start_matches('\u{feff}'))
}

/// A value that is read through `FromStr` from a string, number or truth value, and written
/// through `Display`.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub(super) struct Text<T>(pub T);

struct Scalar;

impl de::Visitor<'_> for Scalar {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text or a number")
    }

    fn visit_str<E>(self, value: &str) -> Result<String, E> {
        Ok(value.to_owned())
    }

    fn visit_bool<E>(self, value: bool) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_i64<E>(self, value: i64) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_u64<E>(self, value: u64) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_f64<E>(self, value: f64) -> Result<String, E> {
        Ok(value.to_string())
    }

    fn visit_unit<E>(self) -> Result<String, E> {
        Ok("null".to_owned())
    }
}

impl<'de, T: FromStr<Err: fmt::Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Scalar)?.trim().parse().map(Self).map_err(de::Error::custom)
    }
}

impl<T: fmt::Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let text = self.0.to_string();
        match text.parse() {
            Ok(number) => output.serialize_u64(number),
            Err(_) => output.serialize_str(&text),
        }
    }
}

/// A cost to enter: 1 to 255, or `impassable`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct CostText(pub Option<NonZeroU8>);

impl FromStr for CostText {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_lowercase().as_str() {
            "impassable" | "null" => Ok(Self(None)),
            number => number.parse().map(|cost| Self(Some(cost))).map_err(|_| {
                format!("a cost is a whole number from 1 to 255 or \"impassable\", not {text}")
            }),
        }
    }
}

impl fmt::Display for CostText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(cost) => cost.fmt(f),
            None => f.write_str("impassable"),
        }
    }
}

/// Cover: 0 to 255, or `opaque`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct CoverText(pub Cover);

impl FromStr for CoverText {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_lowercase().as_str() {
            "opaque" => Ok(Self(Cover::Opaque)),
            number => number.parse().map(|height| Self(Cover::Height(height))).map_err(|_| {
                format!("cover is a whole number from 0 to 255 or \"opaque\", not {text}")
            }),
        }
    }
}

impl fmt::Display for CoverText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Cover::Height(height) => height.fmt(f),
            Cover::Opaque => f.write_str("opaque"),
        }
    }
}

/// A list that is refused as soon as it passes `MAX` entries.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(super) struct List<T, const MAX: usize>(pub Vec<T>);

impl<T, const MAX: usize> List<T, MAX> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T, const MAX: usize> Default for List<T, MAX> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const MAX: usize> FromIterator<T> for List<T, MAX> {
    fn from_iter<I: IntoIterator<Item = T>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl<'de, T: Deserialize<'de>, const MAX: usize> Deserialize<'de> for List<T, MAX> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_seq(Entries { most: MAX, kind: PhantomData }).map(Self)
    }
}

struct Entries<T> {
    most: usize,
    kind: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Entries<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut input: A) -> Result<Vec<T>, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = input.next_element()? {
            if entries.len() == self.most {
                let cause = format!("this list is too large; the limit is {} entries", self.most);
                return Err(de::Error::custom(cause));
            }
            entries.push(entry);
        }
        Ok(entries)
    }
}
