//! The generators' numbers, and the one table that describes them.

use super::Generator;
use crate::grid::{UnknownName, parse_name};

/// Describes one number in [`Settings`], for sliders, the command line and links.
#[derive(Debug, Clone, Copy)]
pub struct Setting {
    /// The name on the command line and in links; unique over all generators.
    pub name: &'static str,
    /// A few words to show beside a slider.
    pub label: &'static str,
    /// The least value.
    pub min: f64,
    /// The greatest value.
    pub max: f64,
    /// Whether it takes only whole numbers.
    pub whole: bool,
    read: fn(&Settings) -> f64,
    write: fn(&mut Settings, f64),
}

impl Setting {
    /// Its value in `settings`.
    pub fn get(&self, settings: &Settings) -> f64 {
        (self.read)(settings)
    }

    /// Whether it has its default value in `settings`.
    pub fn is_default(&self, settings: &Settings) -> bool {
        self.get(settings).total_cmp(&self.get(&Settings::default())).is_eq()
    }

    /// Gives it the allowed value that is nearest to `value`.
    pub fn set(&self, settings: &mut Settings, value: f64) {
        let value = if self.whole { value.round() } else { value };
        (self.write)(settings, value.max(self.min).min(self.max));
    }

    fn all() -> impl Iterator<Item = &'static Self> {
        Generator::ALL.into_iter().flat_map(Generator::settings)
    }
}

/// Why a setting was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum SettingError {
    /// No generator has a setting of this name.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// The text is not a value that the setting takes.
    #[error("{name} must be {expected}, not \"{given}\"")]
    Value {
        /// The setting's name.
        name: &'static str,
        /// What it takes.
        expected: String,
        /// The text given.
        given: String,
    },
}

trait Number: Into<f64> {
    const WHOLE: bool;
    fn of(value: f64) -> Self;
}

impl Number for f64 {
    const WHOLE: bool = false;
    fn of(value: f64) -> Self {
        value
    }
}

impl Number for u32 {
    const WHOLE: bool = true;
    fn of(value: f64) -> Self {
        value as Self
    }
}

macro_rules! settings {
    ($($table:ident {
        $($field:ident: $type:ty = $default:expr, $min:literal..=$max:literal, $name:literal, $label:literal;)*
    })*) => {
        /// Every generator's numbers. Where a least exceeds its most, the two trade places.
        #[derive(Debug, Clone, PartialEq)]
        pub struct Settings {
            $($(#[doc = concat!($label, ": ", $min, " to ", $max, ".")] pub $field: $type,)*)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($($field: $default,)*)* }
            }
        }

        $(pub(super) const $table: &[Setting] = &[$(Setting {
            name: $name,
            label: $label,
            min: $min as f64,
            max: $max as f64,
            whole: <$type>::WHOLE,
            read: |settings| settings.$field.into(),
            write: |settings, value| settings.$field = <$type>::of(value),
        }),*];)*
    };
}

settings! {
    DUSTBOWL {
        hills: f64 = 0.17, 0..=0.5, "hills", "Hill cover";
        hill_radius_min: u32 = 2, 1..=12, "hill-radius-min", "Least hill radius";
        hill_radius_max: u32 = 5, 1..=12, "hill-radius-max", "Greatest hill radius";
        ridge: f64 = 0.5, 0..=1, "ridge", "Ridge stretch";
        ragged: f64 = 0.4, 0..=1, "ragged", "Raggedness";
        entries_min: u32 = 3, 0..=12, "entries-min", "Fewest road entries";
        entries_max: u32 = 6, 0..=12, "entries-max", "Most road entries";
        bends: f64 = 0.5, 0..=1, "bends", "Road bends";
        waypoint_gap: u32 = 24, 12..=60, "waypoint-gap", "Waypoint gap";
        zones: u32 = 8, 0..=30, "zones", "Most building zones";
        zone_cells_min: u32 = 3, 1..=40, "zone-cells-min", "Smallest zone";
        zone_cells_max: u32 = 9, 1..=40, "zone-cells-max", "Largest zone";
    }
    SPACE {
        asteroids_min: u32 = 40, 0..=200, "asteroids-min", "Fewest asteroids";
        asteroids_max: u32 = 70, 0..=200, "asteroids-max", "Most asteroids";
        asteroid_width: f64 = 3.8, 1..=5, "asteroid-width", "Widest asteroid";
        asteroid_cover: f64 = 0.25, 0..=0.5, "asteroid-cover", "Most asteroid cover";
        corners_min: u32 = 5, 4..=24, "corners-min", "Fewest corners";
        corners_max: u32 = 12, 4..=24, "corners-max", "Most corners";
        clouds_min: u32 = 30, 0..=100, "clouds-min", "Fewest nebula clouds";
        clouds_max: u32 = 50, 0..=100, "clouds-max", "Most nebula clouds";
    }
    ISLAND {
        scale: f64 = 0.32, 0.02..=1, "scale", "Scale";
        water: f64 = 0.46, 0..=1, "water", "Water threshold";
        falloff: f64 = 0.6, 0..=1, "falloff", "Falloff";
        roughness: f64 = 0.58, 0..=0.8, "roughness", "Roughness";
        mountains: f64 = 0.11, 0..=0.5, "mountains", "Mountain cover";
        forests: f64 = 0.28, 0..=1, "forests", "Forest cover";
        villages: u32 = 7, 0..=30, "villages", "Villages";
        village_gap: u32 = 5, 1..=12, "village-gap", "Village gap";
    }
}

impl Settings {
    /// Sets the setting called `name` from text, or says what it would take.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), SettingError> {
        let all: Vec<_> = Setting::all().collect();
        let setting = parse_name("setting", name, &all, |setting| setting.name)?;
        let Setting { name, min, max, whole, .. } = *setting;
        let allowed = |value: &f64| (min..=max).contains(value) && !(whole && value.fract() != 0.0);
        let value = text.trim().parse().ok().filter(allowed).ok_or_else(|| {
            let kind = if whole { "a whole number" } else { "a number" };
            let expected = format!("{kind} from {min} to {max}");
            SettingError::Value { name, expected, given: text.to_owned() }
        })?;
        setting.set(self, value);
        Ok(())
    }

    pub(super) fn within_range(&self) -> Self {
        let mut settings = self.clone();
        for setting in Setting::all() {
            setting.set(&mut settings, setting.get(self));
        }
        settings
    }
}
