//! A layer's tile numbers, in each of Tiled's encodings.

use std::{borrow::Cow, io::Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::node::Node;
use crate::formats::FileError;

/// The encoding and compression that a `data` element states for itself and its chunks.
pub(super) struct Encoding {
    base64: bool,
    compression: String,
}

impl Encoding {
    pub fn of(data: &Node) -> Result<Self, FileError> {
        let base64 = data.is("encoding", "base64");
        match data.get("encoding") {
            Some(other) if !base64 && !data.is("encoding", "csv") => {
                Err(FileError::new(format_args!("the encoding \"{other}\" is not csv or base64")))
            }
            _ => Ok(Self {
                base64,
                compression: data.get("compression").unwrap_or("").to_lowercase(),
            }),
        }
    }

    /// The `count` numbers in a `data` or `chunk` element. No more than that are ever made.
    pub fn decode(&self, node: &mut Node, count: usize) -> Result<Vec<u32>, FileError> {
        let numbers = match &*node.text {
            "" => std::mem::take(&mut node.numbers),
            text if self.base64 => {
                let bytes = self.inflate(base64(text)?, 4 * count + 1)?;
                let (whole, rest) = bytes.as_chunks();
                let whole = whole.iter().map(|&bytes| u32::from_le_bytes(bytes));
                // Any bytes after the last tile count as one too many.
                whole.chain((bytes.len() > 4 * count && !rest.is_empty()).then_some(0)).collect()
            }
            text => csv(text, count + 1)?,
        };
        match numbers.len() {
            found if found < count => {
                Err(FileError::new(format_args!("too few tiles: {found} for {count} cells")))
            }
            found if found > count => Err(FileError::new(format_args!(
                "too many tiles: its data goes past {count} cells"
            ))),
            _ => Ok(numbers),
        }
    }

    /// Stops soon after `most` bytes.
    fn inflate(&self, packed: Vec<u8>, most: usize) -> Result<Vec<u8>, FileError> {
        let damaged = |why: &dyn std::fmt::Display| {
            FileError::new(format_args!("its {} data is damaged ({why})", self.compression))
        };
        let read = |stream: &mut dyn Read| {
            let mut bytes = Vec::with_capacity(most);
            stream
                .take(most as u64)
                .read_to_end(&mut bytes)
                .map(|_| bytes)
                .map_err(|why| damaged(&why))
        };
        match self.compression.as_str() {
            "" => Ok(packed),
            "zlib" => read(&mut ZlibDecoder::new(&*packed)),
            "gzip" => read(&mut GzDecoder::new(&*packed)),
            "zstd" => {
                // The streaming decoder would first fill whatever window the file asks for.
                let (mut frame, mut source) = (FrameDecoder::new(), &*packed);
                frame.init(&mut source).map_err(|why| damaged(&why))?;
                let enough = BlockDecodingStrategy::UptoBytes(most);
                if frame.decode_blocks(&mut source, enough).map_err(|why| damaged(&why))? {
                    Ok(frame.collect().unwrap_or_default())
                } else {
                    Ok(vec![0; most])
                }
            }
            other => Err(FileError::new(format_args!(
                "the compression \"{other}\" is not zlib, gzip or zstd"
            ))),
        }
    }
}

pub(super) fn base64(text: &str) -> Result<Vec<u8>, FileError> {
    let mut text = Cow::from(text.trim());
    // Unlike `any`, a fold is vectorised.
    if text.bytes().fold(false, |found, byte| found | (byte <= b' ')) {
        text.to_mut().retain(|letter| !letter.is_ascii_whitespace());
    }
    let damaged = |why| FileError::new(format_args!("its base64 data is damaged ({why})"));
    BASE64_STANDARD.decode(&*text).map_err(damaged)
}

/// Up to `most` numbers. Splitting and parsing each one takes three times as long.
fn csv(text: &str, most: usize) -> Result<Vec<u32>, FileError> {
    let mut numbers = Vec::with_capacity(most.min(text.len() / 2 + 1));
    let wrong =
        |read: usize| FileError::new(format_args!("entry {} is not a tile number", read + 1));
    let mut bytes = text.bytes();
    let mut after_comma = true;
    while let Some(byte) = bytes.next().filter(|_| numbers.len() < most) {
        match byte {
            b'0'..=b'9' => {
                let mut number = u32::from(byte - b'0');
                let mut next = bytes.next();
                while let Some(digit @ b'0'..=b'9') = next {
                    let longer = u64::from(number) * 10 + u64::from(digit - b'0');
                    number = longer.try_into().map_err(|_| wrong(numbers.len()))?;
                    next = bytes.next();
                }
                after_comma = next == Some(b',');
                if !after_comma && next.is_some_and(|byte| !byte.is_ascii_whitespace()) {
                    return Err(wrong(numbers.len()));
                }
                numbers.push(number);
            }
            b',' if !after_comma => after_comma = true,
            _ if byte.is_ascii_whitespace() => {}
            _ => return Err(wrong(numbers.len())),
        }
    }
    Ok(numbers)
}
