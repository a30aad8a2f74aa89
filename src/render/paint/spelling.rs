//! People's text, respelt in letters that the font has.

use deunicode::deunicode_char;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::lettering::has_glyph;

/// Far more than any line shows, even under a pile of accents.
const LONGEST: usize = 1000;

/// The text on one line with no missing glyph, or `None` if nothing of it would show.
///
/// Styled letters become plain ones, and other scripts are transliterated. Emoji and ornaments are
/// dropped, unless there is nothing else: then they are named.
pub fn drawable(text: &str) -> Option<String> {
    let letters = text.chars().take(LONGEST).nfkc().filter(|&c| !is_loose_accent(c)).collect_vec();
    let has_words = letters.iter().any(|letter| letter.is_alphanumeric());
    let mut spelt = String::new();
    for letter in letters {
        if letter.is_whitespace() {
            spelt.push(' ');
        } else if has_glyph(letter) {
            spelt.push(letter);
        } else if letter.is_alphanumeric() || !has_words {
            spelt.extend(transliterate(letter));
        }
    }
    Some(spelt.split_whitespace().join(" ")).filter(|line| !line.is_empty())
}

fn transliterate(letter: char) -> impl Iterator<Item = char> {
    let plain = deunicode_char(letter).filter(|&plain| plain != "[?]").unwrap_or_default();
    // deunicode gives some small capitals as capitals and some not.
    let cased = move |c: char| if letter.is_lowercase() { c.to_ascii_lowercase() } else { c };
    plain.chars().filter(|&c| has_glyph(c)).map(cased)
}

/// A combining accent that normalisation found no letter for.
fn is_loose_accent(letter: char) -> bool {
    matches!(letter, '\u{300}'..='\u{36f}' | '\u{483}'..='\u{489}' | '\u{1ab0}'..='\u{1aff}')
        || matches!(letter, '\u{1dc0}'..='\u{1dff}' | '\u{20d0}'..='\u{20ff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn respells_only_what_the_font_lacks() {
        for (text, spelt) in [
            ("Zoë Ærø", "Zoë Ærø"),
            ("Zoe\u{308}", "Zoë"),
            ("Ольга Σοφία Nguyễn", "Ольга Σοφία Nguyễn"),
            ("𝓠𝓾𝓮𝓮𝓷 Ｂｅｅ", "Queen Bee"),
            ("꧁ᴋɪɴɢ꧂", "king"),
            ("王小明", "Wang Xiao Ming"),
            ("さくら", "sakura"),
            ("🔥 Ash 🔥", "Ash"),
            ("🦊", "fox face"),
            ("Q\u{336}\u{35c}\u{363}x\u{489}\u{321}", "Qx"),
            ("\u{202e}one\n\ttwo\u{200b}\0", "one two"),
        ] {
            assert_eq!(drawable(text).as_deref(), Some(spelt), "{text:?}");
        }
    }

    #[test]
    fn invisible_text_is_nothing() {
        for text in ["", "  ", "\u{200b}\u{200d}", "\u{3164}", "\u{301}", "\u{10ffff}"] {
            assert_eq!(drawable(text), None, "{text:?}");
        }
    }

    #[test]
    fn no_character_leaves_a_missing_glyph() {
        for letter in '\0'..='\u{1ffff}' {
            let spelt = drawable(&letter.to_string()).unwrap_or_default();
            assert!(spelt.chars().all(has_glyph), "{letter:?}");
        }
    }
}
