//! A layer's tile numbers, in each of Tiled's encodings.

use std::{
    borrow::Cow,
    io::{self, Read},
};

use base64::{
    prelude::{BASE64_STANDARD, Engine},
    read::DecoderReader,
};
use flate2::read::{GzDecoder, ZlibDecoder};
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
            text if self.base64 => self.unpack(&unspaced(text), count + 1)?,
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

    /// Up to `most` numbers from base64.
    fn unpack(&self, text: &str, most: usize) -> Result<Vec<u32>, FileError> {
        let mut packed = DecoderReader::new(text.as_bytes(), &BASE64_STANDARD);
        let (kind, numbers) = match self.compression.as_str() {
            "" => ("base64", read_numbers(&mut packed, most)),
            "zlib" => ("zlib", read_numbers(&mut ZlibDecoder::new(packed), most)),
            "gzip" => ("gzip", read_numbers(&mut GzDecoder::new(packed), most)),
            "zstd" => ("zstd", read_zstd(&mut packed, most)),
            other => {
                let cause = format_args!("the compression \"{other}\" is not zlib, gzip or zstd");
                return Err(FileError::new(cause));
            }
        };
        numbers.map_err(|why| FileError::new(format_args!("its {kind} data is damaged ({why})")))
    }
}

/// Reads a block at a time, so that the bytes are never all in memory beside the numbers.
fn read_numbers(stream: &mut dyn Read, most: usize) -> io::Result<Vec<u32>> {
    const BLOCK: usize = 1 << 14;
    let (mut numbers, mut bytes) =
        (Vec::with_capacity(most), Vec::with_capacity(4 * BLOCK.min(most)));
    loop {
        let wanted = 4 * BLOCK.min(most - numbers.len());
        bytes.clear();
        stream.take(wanted as u64).read_to_end(&mut bytes)?;
        let (whole, rest) = bytes.as_chunks();
        numbers.extend(whole.iter().map(|&bytes| u32::from_le_bytes(bytes)));
        if !rest.is_empty() {
            return Err(io::Error::other("it ends within a tile"));
        }
        if bytes.len() < wanted || numbers.len() == most {
            return Ok(numbers);
        }
    }
}

/// The crate's streaming decoder would first fill whatever window the file asks for.
fn read_zstd(mut packed: &mut dyn Read, most: usize) -> io::Result<Vec<u32>> {
    let mut frame = FrameDecoder::new();
    frame.init(&mut packed).map_err(io::Error::other)?;
    let enough = BlockDecodingStrategy::UptoBytes(4 * most);
    if frame.decode_blocks(packed, enough).map_err(io::Error::other)? {
        read_numbers(&mut frame, most)
    } else {
        Ok(vec![0; most])
    }
}

/// Base64 may be wrapped and indented.
fn unspaced(text: &str) -> Cow<'_, str> {
    let mut text = Cow::from(text.trim());
    // Unlike `any`, this is vectorised.
    if text.bytes().fold(u8::MAX, u8::min) <= b' ' {
        text.to_mut().retain(|letter| !letter.is_ascii_whitespace());
    }
    text
}

pub(super) fn base64(text: &str) -> Result<Vec<u8>, FileError> {
    let damaged = |why| FileError::new(format_args!("its base64 data is damaged ({why})"));
    BASE64_STANDARD.decode(&*unspaced(text)).map_err(damaged)
}

/// Up to `most` numbers. One pass over the bytes is quicker than splitting and parsing.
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
