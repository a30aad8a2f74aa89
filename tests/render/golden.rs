//! Comparing a file with its approved copy, by what it decodes to.

use std::{env, fs, io::Cursor, path::Path};

use image::{AnimationDecoder, Frame, RgbImage, codecs::gif::GifDecoder};

pub fn decode(png: &[u8]) -> RgbImage {
    image::load_from_memory(png).unwrap().into_rgb8()
}

pub fn frames(gif: &[u8]) -> impl Iterator<Item = Frame> {
    GifDecoder::new(Cursor::new(gif)).unwrap().into_frames().map(Result::unwrap)
}

/// The approved copy at a path from the repository's root, after replacing it if asked to.
pub fn approved(path: &str, made: &[u8]) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if env::var_os("UPDATE_GOLDEN").is_some() {
        fs::write(&path, made).unwrap();
    }
    fs::read(&path).unwrap()
}

pub fn assert_png(path: &str, png: &[u8]) {
    assert!(decode(png) == decode(&approved(path, png)), "the picture differs from {path}");
}

pub fn assert_text(path: &str, text: &str) {
    assert_eq!(text, String::from_utf8(approved(path, text.as_bytes())).unwrap(), "{path}");
}
