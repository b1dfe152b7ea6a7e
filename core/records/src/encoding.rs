//! Text encodings, which no record format declares.

use std::borrow::Cow;

use encoding_rs::{BIG5, EUC_KR, GB18030, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252, WINDOWS_1258};
use xiangqi_rules::notation::Written;

use crate::{Error, Problem};

/// A text encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// UTF-8.
    pub const UTF_8: Self = Self(&encoding_rs::UTF_8_INIT);

    /// The encoding with this WHATWG label or Windows code page: `gbk`, `big5`, `cp949`, `utf-16le` and so on.
    pub fn from_name(name: &str) -> Option<Self> {
        let found = match name.to_ascii_lowercase().as_str() {
            "cp936" => GBK,
            "cp949" => EUC_KR,
            "cp950" => BIG5,
            "latin-1" => WINDOWS_1252,
            "utf-16-le" => UTF_16LE,
            "utf-16-be" => UTF_16BE,
            label => encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())?,
        };
        Some(Self(found))
    }

    /// A lower-case name that [`from_name`](Self::from_name) knows.
    pub fn name(self) -> String {
        if self.0 == EUC_KR { "cp949".to_owned() } else { self.0.name().to_ascii_lowercase() }
    }

    /// A character that the encoding lacks becomes a reference such as `&#28846;`.
    pub(crate) fn encode(self, text: &str) -> Vec<u8> {
        let units = || std::iter::once(0xfeff).chain(text.encode_utf16());
        if self.0 == UTF_16LE {
            units().flat_map(u16::to_le_bytes).collect()
        } else if self.0 == UTF_16BE {
            units().flat_map(u16::to_be_bytes).collect()
        } else {
            self.0.encode(text).0.into_owned()
        }
    }

    pub(crate) fn holds(self, c: char) -> bool {
        !self.0.encode(c.encode_utf8(&mut [0; 4])).2
    }

    pub(crate) fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.0.decode_without_bom_handling(bytes).0
    }

    /// The encoding of an XQF file's text: GBK, but for the few made in Taiwan or by newer programs.
    pub(crate) fn of_chinese_text(bytes: &[u8]) -> Self {
        if str::from_utf8(bytes).is_ok_and(|text| text.chars().any(|c| c > '\u{7ff}')) {
            return Self::UTF_8;
        }
        // Each encoding keeps its everyday characters and punctuation in rows of its own.
        let (mut gbk, mut big5) = (0, 0);
        let mut rest = bytes.iter();
        while let Some(&lead) = rest.next() {
            if let Some(&trail) = (!lead.is_ascii()).then(|| rest.next()).flatten() {
                gbk += usize::from(matches!((lead, trail), (0xa1..=0xa3 | 0xb0..=0xf7, 0xa1..)));
                big5 += usize::from(matches!((lead, trail), (0xa1..=0xc6, 0x40..=0x7e | 0xa1..)));
            }
        }
        Self(if big5 > gbk + gbk / 4 + 2 { BIG5 } else { GB18030 })
    }

    pub(crate) fn damage_warning(self) -> Problem {
        let detail = format!("some bytes are not valid {}; each is shown as U+FFFD", self.name());
        Problem::new("damaged_text", detail)
    }
}

pub(crate) struct Decoded {
    /// With every line ended by `\n`.
    pub text: String,
    pub encoding: Encoding,
    pub warning: Option<Problem>,
}

pub(crate) fn decode(bytes: &[u8], hint: Option<Encoding>) -> Result<Decoded, Error> {
    refuse_other_formats(bytes)?;
    let (marked, bytes) = match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, length)) => (Some(encoding), &bytes[length..]),
        None => (None, bytes),
    };
    let stated = marked.or(hint.map(|hint| hint.0)).or_else(|| unmarked_utf16(bytes));

    // Korean programs leave 0xFF between games. It is a letter only in single-byte encodings and UTF-16.
    let keeps_ff = stated.is_some_and(|encoding| encoding.is_single_byte() || !encoding.is_ascii_compatible());
    let bytes: Cow<[u8]> = if !keeps_ff && bytes.contains(&0xff) {
        bytes.iter().copied().filter(|&byte| byte != 0xff).collect()
    } else {
        bytes.into()
    };

    let known = stated.or_else(|| str::from_utf8(&bytes).is_ok().then_some(UTF_8)).or_else(|| by_moves(&bytes));
    let encoding = Encoding(known.unwrap_or_else(|| guess(&bytes)));
    let (text, is_damaged) = encoding.0.decode_without_bom_handling(&bytes);
    let text = without_colours(with_plain_line_ends(&text));
    refuse_binary(&text)?;
    let warning = if is_damaged {
        Some(encoding.damage_warning())
    } else {
        let detail = || format!("names and comments were taken to be {}; give `encoding` if not", encoding.name());
        known.is_none().then(|| Problem::new("encoding_guessed", detail()))
    };
    Ok(Decoded { text, encoding, warning })
}

pub(crate) fn with_plain_line_ends(text: &str) -> String {
    let mut pieces = text.split('\r');
    let mut plain = String::with_capacity(text.len());
    plain.extend(pieces.next());
    for piece in pieces {
        if !piece.starts_with('\n') {
            plain.push('\n');
        }
        plain.push_str(piece);
    }
    plain
}

/// Text copied from a terminal has colour codes, whose `[` would pass for a tag's.
fn without_colours(text: String) -> String {
    if !text.contains("\x1b[") {
        return text;
    }
    let mut pieces = text.split("\x1b[");
    let first = pieces.next();
    let after_code = |piece| {
        str::trim_start_matches(piece, |c: char| c.is_ascii_digit() || c == ';').strip_prefix('m').unwrap_or(piece)
    };
    first.into_iter().chain(pieces.map(after_code)).collect()
}

fn refuse_other_formats(bytes: &[u8]) -> Result<(), Error> {
    const SIGNATURES: [(&[u8], &str); 11] = [
        (b"CCBridge Record", "a CCBridge .cbr record; export it as PGN or XQF"),
        (b"CCBridgeLibrary", "a CCBridge .cbl library; export it as PGN or XQF"),
        (b"PK\x03\x04", "a zip archive or an office document; unpack it, or save it as text"),
        (b"\x1f\x8b", "a gzip archive; unpack it"),
        (b"Rar!\x1a", "a RAR archive; unpack it"),
        (b"%PDF-", "a PDF document; save it as text"),
        (b"{\\rtf", "an RTF document; save it as plain text"),
        (b"\x89PNG", "a picture"),
        (b"\xff\xd8\xff", "a picture"),
        (b"\xff\xfe\0\0", "UTF-32 text; save it as UTF-8"),
        (b"\0\0\xfe\xff", "UTF-32 text; save it as UTF-8"),
    ];
    match SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        Some((_, what)) => Err(Error::Unreadable(format!("the file is {what}"))),
        None => Ok(()),
    }
}

fn refuse_binary(text: &str) -> Result<(), Error> {
    let sample = text.trim_end_matches(['\0', '\x1a']).as_bytes();
    let sample = &sample[..sample.len().min(4096)];
    let controls = sample.iter().filter(|&&byte| byte < b' ' && !b"\t\n\r\x0c\x1a".contains(&byte)).count();
    if controls * 32 > sample.len() && controls > 2 {
        return Err(Error::Unreadable("the file is neither text nor XQF".to_owned()));
    }
    Ok(())
}

/// Every record has ASCII in it, which UTF-16 pads with zero bytes on one side.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let units = || bytes.chunks_exact(2).take(512);
    let padded = |zero: usize| units().filter(|unit| unit[zero] == 0 && unit[1 - zero] != 0).count();
    let (big, little) = (padded(0), padded(1));
    (big.max(little) * 6 > units().count().max(6)).then_some(if big > little { UTF_16BE } else { UTF_16LE })
}

/// The encoding under which the file shows the most Chinese or Korean moves and tags.
fn by_moves(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    const CONVINCING: usize = 8;
    const WORDS: [&str; 6] = ["차림", "대국", "红方", "紅方", "红胜", "黑胜"];
    let mut best = (0, None);
    for encoding in [GB18030, BIG5, EUC_KR, UTF_8] {
        let mut found = 0;
        // In pieces, so that the usual file is judged by its first lines.
        for piece in bytes.chunks(1024).filter(|piece| !piece.is_ascii()) {
            let text = encoding.decode_without_bom_handling(piece).0;
            let is_in_move = |&(at, c): &(usize, char)| {
                // A Korean move begins with the point before its piece.
                let is_move = |start: usize| {
                    text.get(start..).and_then(Written::scan).is_some_and(|(_, length)| start + length > at)
                };
                !c.is_ascii() && (is_move(at) || at.checked_sub(2).is_some_and(is_move))
            };
            found += text.char_indices().filter(is_in_move).take(CONVINCING).count();
            if found < CONVINCING {
                found += WORDS.iter().filter(|word| text.contains(**word)).count();
            }
            if found >= CONVINCING {
                return Some(encoding);
            }
        }
        if found > best.0 {
            best = (found, Some(encoding));
        }
    }
    best.1
}

/// A guess from letter frequencies, for a file whose moves are all ASCII.
fn guess(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    let sample: Vec<u8> = lines.flatten().copied().take(1 << 15).collect();
    let (mut whole, mut broken) = (0, 0);
    for chunk in sample.utf8_chunks() {
        whole += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    if whole >= 4 * broken {
        return UTF_8;
    }
    let mut detector = chardetng::EncodingDetector::new();
    detector.feed(&sample, false);
    let likely = [GBK, BIG5, EUC_KR, WINDOWS_1252, WINDOWS_1258, WINDOWS_1251];
    let found = Some(detector.guess(None, false)).filter(|found| likely.contains(found));
    let found = found.unwrap_or_else(|| detector.guess(Some(b"cn"), false));
    if found == GBK { GB18030 } else { found }
}
