//! Score sheets from a spreadsheet, whose header says which column is which.

use super::sides::from_column;

/// The header is looked for in this many lines.
const HEAD_LINES: usize = 16;

/// The text with the column of move numbers in front, if its header puts that after a side's.
pub(super) fn with_numbers_first(text: String) -> String {
    let Some((separator, column)) = text.lines().take(HEAD_LINES).find_map(later_numbers) else { return text };
    let reordered = |line: &str| {
        let mut cells = Vec::from_iter(line.split(separator));
        if cells.len() == 3 {
            cells[..=column].rotate_right(1);
        }
        cells.join(separator) + "\n"
    };
    text.lines().map(reordered).collect()
}

/// The separator of such a header, and the place of its numbers.
fn later_numbers(line: &str) -> Option<(&str, usize)> {
    let at = memchr::memchr3(b',', b';', b'\t', line.as_bytes())?;
    let separator = &line[at..=at];
    let mut sides = line.split(separator).map(|cell| from_column(cell.trim_matches([' ', '"'])));
    match [sides.next()?, sides.next()?, sides.next()?] {
        _ if sides.next().is_some() => None,
        [Some(first), None, Some(other)] if first != other => Some((separator, 1)),
        [Some(first), Some(other), None] if first != other => Some((separator, 2)),
        _ => None,
    }
}
