//! Words and styles of writing that show whose move it is.

use xiangqi_rules::Side;
use xiangqi_rules::notation::{Written, fold};

use super::lexer::{CLOSERS, OPENERS};

/// Longer names come before those that they begin with. A single Latin letter needs its colon.
const LABELS: [(Side, &str); 2] = [
    (Side::Red, "红方 紅方 红棋 紅棋 红先 紅先 红 紅 red white cho đỏ trắng 초 楚 r: w:"),
    (Side::Black, "黑方 黑棋 黑先 黑 black han đen xanh 한 漢 b:"),
];

const TURN_WORDS: [(Side, &str); 2] = [
    (
        Side::Red,
        "红先,紅先,红方先,紅方先,红棋先,红走,紅走,红方走,紅方走,轮到红,輪到紅,轮红,輪紅,先手 红,先行 红,先走 红,red to move,\
         red to play,white to move,white to play,red first,red moves first,red starts,red s move,red s turn,to move red,first move red,đỏ đi trước,trắng đi trước,đỏ tiên,초 선,초선,초 차례",
    ),
    (
        Side::Black,
        "黑先,黑方先,黑棋先,黑走,黑方走,轮到黑,輪到黑,轮黑,輪黑,先手 黑,先行 黑,先走 黑,black to move,black to play,black first,\
         black moves first,black plays first,black starts,to move black,turn black,black s move,black s turn,first move black,firstmove black,黑方执先,黑执先,đen đi trước,den di truoc,đen tiên,\
         한 선,한선,한 차례",
    ),
];

/// The side that `text` begins by naming, if a move follows: `红：炮二平五`, `Black H8+7`, `(黑)马8进7`. Also gives the bytes used.
pub(super) fn scan_label(text: &str) -> Option<(Side, usize)> {
    let inner = text.strip_prefix(OPENERS).unwrap_or(text);
    let initial = inner.chars().next()?.to_lowercase().next()?;
    // Most brackets are a tag's, and no label has a space.
    let is_tag =
        inner.len() < text.len() && inner.trim_start_matches(|c: char| c.is_ascii_alphabetic()).starts_with(' ');
    if is_tag || !"红紅黑초한楚漢rwcbhđtx".contains(initial) {
        return None;
    }
    let labels = LABELS.iter().flat_map(|&(side, labels)| labels.split(' ').map(move |label| (side, label)));
    labels.filter(|(_, label)| label.starts_with(initial)).find_map(|(side, label)| {
        let mut chars = inner.chars();
        let mut letters = chars.by_ref().map(|c| fold(c).to_lowercase().next());
        label.chars().all(|wanted| letters.next() == Some(Some(wanted))).then_some(())?;
        let after = chars.as_str();
        let after_bracket = if inner.len() < text.len() { after.strip_prefix(CLOSERS)? } else { after };
        let rest = after_bracket.trim_start_matches(|c: char| fold(c) == ':' || (c.is_whitespace() && c != '\n'));
        let is_parted = rest.len() < after.len() || !label.ends_with(|c: char| c.is_ascii_alphabetic());
        (is_parted && Written::scan(rest).is_some()).then(|| (side, text.len() - rest.len()))
    })
}

/// The side that a title or a heading says is to move, unless it speaks of both.
pub(super) fn to_move(text: &str) -> Option<Side> {
    if !text.contains(char::is_alphabetic) {
        return None;
    }
    let folded: String = text.chars().take(400).map(fold).flat_map(char::to_lowercase).collect();
    let text =
        folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    // 黑先弃车 only says that Black begins by giving up a chariot.
    let is_whole = |after: &str| {
        !after.starts_with(char::is_alphabetic) || after.starts_with(|c| "胜勝和负負行走杀殺红紅黑方棋수".contains(c))
    };
    let says = |words: &str| text.match_indices(words).any(|(at, _)| is_whole(&text[at + words.len()..]));
    let mut sides = TURN_WORDS.iter().filter(|(_, phrases)| phrases.split(',').any(says)).map(|&(side, _)| side);
    sides.next().filter(|_| sides.next().is_none())
}

/// The side that a tag says is to move.
pub(super) fn in_tag(name: &str, value: &str) -> Option<Side> {
    let is_data = ["FEN", "Red", "White", "Black", "Date", "Game", "Variant", "Format", "SetUp"].contains(&name);
    (!is_data).then(|| to_move(&format!("{name} {value}")))?
}

/// The side that leads a score sheet's columns, `回合 黑方 红方`, or the turn of a FEN that a line break has cut off.
pub(super) fn from_head_line(line: &str) -> Option<Side> {
    let mut words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| word.contains(char::is_alphabetic));
    match [words.next_back(), words.next_back(), words.nth_back(1)] {
        [Some(only), None, _] => from_column(only),
        [Some(right), Some(left), None] => {
            from_column(left).filter(|&side| side == Side::Black && from_column(right) == Some(!side))
        }
        _ => None,
    }
}

/// The side that a list's column holds, and nothing else.
pub(super) fn from_column(column: &str) -> Option<Side> {
    let is =
        |name: &str| (column.len() > 1 && column.eq_ignore_ascii_case(name)) || column == name.trim_end_matches(':');
    LABELS.iter().find(|(_, labels)| labels.split(' ').any(is)).map(|&(side, _)| side)
}

/// The side that writes a move so, where a record tells them apart: Black has digits in Chinese, and small letters in WXF.
pub(super) fn by_style(written: Written, text: &str) -> Option<Side> {
    let last = fold(text.chars().next_back().filter(|_| written.is_relative())?);
    let is_red = match text.chars().map(fold).find(|c| matches!(c, '一'..='龥') || c.is_alphabetic())? {
        letter if letter.is_ascii() => letter.is_ascii_uppercase(),
        letter if letter >= '\u{2e80}' => !last.is_ascii_digit(),
        _ => return None,
    };
    Some(if is_red { Side::Red } else { Side::Black })
}
