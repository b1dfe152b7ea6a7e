//! Reads text a character at a time, so that look-alike characters make no difference.

/// The plain form of a full-width character, a typographic dash or a duplicated ideograph.
#[inline]
pub fn fold(c: char) -> char {
    match c {
        '\0'..='\u{200f}' => c,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        // Korean code pages hold 車 twice, once for each pronunciation.
        '\u{f902}' => '車',
        _ => c,
    }
}

/// Spaces that may stand inside a move: any but a line's end.
#[inline]
fn is_gap(c: char) -> bool {
    // Ideographs are ruled out first, since the search for spaces among them is slow.
    (c <= '\u{3000}' && c.is_whitespace() && c != '\n') || matches!(c, '\u{200b}' | '\u{feff}')
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub rest: &'a str,
    pub skips_spaces: bool,
}

impl Cursor<'_> {
    /// Consumes the next character if `meaning` knows it.
    #[inline(always)]
    pub fn take<T>(&mut self, meaning: impl FnOnce(char) -> Option<T>) -> Option<T> {
        let mut chars = self.rest.chars();
        let mut next = chars.next()?;
        while self.skips_spaces && is_gap(next) {
            next = chars.next()?;
        }
        let found = meaning(fold(next))?;
        self.rest = chars.as_str();
        Some(found)
    }

    /// Like [`take`](Self::take), with ASCII letters in lower case.
    pub fn take_letter<T>(&mut self, meaning: impl FnOnce(char) -> Option<T>) -> Option<T> {
        self.take(|c| meaning(c.to_ascii_lowercase()))
    }

    /// Consumes the next character if it is one of these.
    pub fn skip_any(&mut self, choices: &[char]) -> bool {
        self.take(|c| choices.contains(&c).then_some(())).is_some()
    }

    /// Consumes all of a lower-case `word`, or nothing.
    pub fn skip_word(&mut self, word: &str) -> bool {
        self.attempt(|ahead| word.chars().try_for_each(|wanted| ahead.take_letter(|c| (c == wanted).then_some(()))))
            .is_some()
    }

    /// Runs `parse`, and consumes nothing if it fails.
    #[inline]
    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = parse(&mut ahead)?;
        *self = ahead;
        Some(found)
    }
}

/// The value of `0`-`9`.
pub(super) fn digit(c: char) -> Option<u8> {
    c.is_ascii_digit().then(|| c as u8 - b'0')
}

/// The value of `1`-`9`.
pub(super) fn nonzero_digit(c: char) -> Option<u8> {
    digit(c).filter(|&value| value > 0)
}

/// The index of a file `a`-`i`.
pub(super) fn file_letter(c: char) -> Option<u8> {
    matches!(c, 'a'..='i').then(|| c as u8 - b'a')
}
