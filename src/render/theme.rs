//! The themes: a colour for each thing that is drawn.

use std::sync::OnceLock;

use strum::{Display, EnumCount, EnumString, VariantArray, VariantNames};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    Display,
    PartialEq,
    Eq,
    Hash,
    EnumCount,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Theme {
    #[default]
    Wood,
    Dark,
    Contrast,
}

impl Theme {
    pub const ALL: &[Self] = <Self as VariantArray>::VARIANTS;
    pub const NAMES: &[&str] = <Self as VariantNames>::VARIANTS;
}

/// What a colour is for. An ink's number is its index in every palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Ink {
    Backdrop,
    Text,
    Muted,
    Grid,
    Slab,
    Rim,
    /// Between two rings.
    Border,
    /// Between two cells of one ring.
    Seam,
    OddRing,
    EvenRing,
    Throne,
    Label,
    MovedCell,
    Moved,
    StruckCell,
    Struck,
    ChoiceCell,
    /// A choice on an even ring, so that rings still show when most cells are choices.
    EvenChoiceCell,
    Choice,
    White,
    WhiteShade,
    Black,
    BlackShade,
    BlackOutline,
    Outline,
    Gold,
}

impl Theme {
    pub(super) const fn colour(self, ink: Ink) -> [u8; 3] {
        let [wood, dark, contrast]: [u32; 3] = match ink {
            Ink::Backdrop => [0x21423a, 0x20242e, 0x000000],
            Ink::Text => [0xf7eedc, 0xe9edf5, 0xffffff],
            Ink::Muted => [0xb4c8bb, 0x9aa4b8, 0xd9d9d9],
            Ink::Grid => [0x3f6157, 0x3a4152, 0x555555],
            Ink::Slab => [0x53321c, 0x14171e, 0x000000],
            Ink::Rim => [0xb98d4a, 0x59647d, 0xffffff],
            Ink::Border => [0x3d2412, 0x0b0d11, 0x000000],
            Ink::Seam => [0xa67c4c, 0x232937, 0x000000],
            Ink::OddRing => [0xecd3a5, 0x525e79, 0xd9d9d9],
            Ink::EvenRing => [0xd0a26a, 0x343c50, 0x999999],
            Ink::Throne => [0xffc933, 0x8a6410, 0xffdd00],
            Ink::Label => [0x4f3118, 0xd5dcea, 0x000000],
            Ink::MovedCell => [0x9fd0ee, 0x1f629e, 0x7fd0ff],
            Ink::Moved => [0x1668c4, 0x1f7fe8, 0x0047d6],
            Ink::StruckCell => [0xf58f80, 0x9c2f35, 0xff9c66],
            Ink::Struck => [0xcf2222, 0xf04a4a, 0xc40000],
            Ink::ChoiceCell => [0xc2ecae, 0x1f6b4a, 0x8dffc4],
            Ink::EvenChoiceCell => [0x8fce82, 0x14482f, 0x45d68f],
            Ink::Choice => [0x17803d, 0x27a865, 0x00753f],
            Ink::White => [0xffffff, 0xf7f8fb, 0xffffff],
            Ink::WhiteShade => [0xcfc8bb, 0xb7bfce, 0xb4b4b4],
            Ink::Black => [0x1b1c21, 0x08090c, 0x000000],
            Ink::BlackShade => [0x4d515e, 0x343946, 0x555555],
            Ink::BlackOutline => [0x14110f, 0xa9b3c7, 0x000000],
            Ink::Outline => [0x14110f, 0x07080a, 0x000000],
            Ink::Gold => [0xffc933, 0xffc933, 0xffdd00],
        };
        let [_, red, green, blue] = match self {
            Self::Wood => wood,
            Self::Dark => dark,
            Self::Contrast => contrast,
        }
        .to_be_bytes();
        [red, green, blue]
    }
}

/// A value for each theme, made when that theme is first used.
pub struct PerTheme<T> {
    values: [OnceLock<T>; Theme::COUNT],
    make: fn(Theme) -> T,
}

impl<T> PerTheme<T> {
    pub const fn new(make: fn(Theme) -> T) -> Self {
        Self { values: [const { OnceLock::new() }; Theme::COUNT], make }
    }

    pub fn get(&self, theme: Theme) -> &T {
        self.values[theme as usize].get_or_init(|| (self.make)(theme))
    }
}
