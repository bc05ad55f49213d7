//! Colours as files and palettes hold them.

use std::{fmt, str::FromStr};

/// An sRGB colour with straight alpha. Written `#rrggbb` or `#rrggbbaa`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Colour {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 0 is clear.
    pub a: u8,
}

impl Colour {
    /// No colour at all.
    pub const CLEAR: Self = Self::hex(0).with_alpha(0);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0);
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xff_ff_ff);

    /// An opaque colour from `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self { r, g, b, a: u8::MAX }
    }

    /// The same colour at another opacity.
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// Red, green, blue and alpha.
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// The colour `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let mix = |a: u8, b: u8| (f32::from(a) * (1.0 - share) + f32::from(b) * share + 0.5) as u8;
        let (a, b) = (self, other);
        Self { r: mix(a.r, b.r), g: mix(a.g, b.g), b: mix(a.b, b.b), a: mix(a.a, b.a) }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.a == u8::MAX { Ok(()) } else { write!(f, "{:02x}", self.a) }
    }
}

/// Text that is not a colour.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a colour; write it as #rrggbb")]
pub struct ParseColourError(String);

impl FromStr for Colour {
    type Err = ParseColourError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.trim().trim_start_matches('#');
        match (digits.len(), u32::from_str_radix(digits, 16)) {
            (6, Ok(rgb)) => Ok(Self::hex(rgb)),
            (8, Ok(rgba)) => Ok(Self::hex(rgba >> 8).with_alpha(rgba as u8)),
            _ => Err(ParseColourError(text.to_owned())),
        }
    }
}
