//! Headings outside brackets: `红方：…` in pasted text, `RED  …` in `.wxf` files, and a bare FEN.

use xiangqi_rules::notation::fold;

/// A PGN tag, then the headings that mean the same, in lower case and without spaces.
const NAMES: [(&str, &[&str]); 21] = [
    ("Title", &["title", "game", "标题", "標題", "对局名称"]),
    ("Event", &["event", "赛事", "賽事", "比赛", "比賽", "giải"]),
    ("Site", &["site", "place", "地点", "地點", "比赛地点"]),
    ("Date", &["date", "日期", "比赛日期", "时间", "時間", "ngày"]),
    ("Round", &["round", "轮次", "輪次", "vòng"]),
    ("Red", &["red", "white", "红方", "紅方", "đỏ"]),
    ("Black", &["black", "黑方", "đen"]),
    ("RedTeam", &["redteam", "红队", "紅隊"]),
    ("BlackTeam", &["blackteam", "黑队", "黑隊"]),
    ("RedElo", &["红等级分"]),
    ("BlackElo", &["黑等级分"]),
    ("RedTime", &["红方用时"]),
    ("BlackTime", &["黑方用时"]),
    ("TimeControl", &["timecontrol", "时间规则"]),
    ("Result", &["result", "结果", "結果", "比赛结果", "kếtquả"]),
    ("Termination", &["termination", "结束方式"]),
    ("Opening", &["opening", "开局", "開局"]),
    ("ECCO", &["ecco"]),
    ("Author", &["author", "作者"]),
    ("Format", &["format"]),
    ("FEN", &["fen", "局面", "初始局面"]),
];

pub(super) fn known_name(heading: &str) -> Option<&'static str> {
    let heading = heading.split_whitespace().collect::<String>().to_lowercase();
    NAMES.iter().find(|(_, headings)| headings.contains(&heading.as_str())).map(|&(name, _)| name)
}

pub(super) struct Heading<'a> {
    pub name: String,
    pub value: &'a str,
    pub is_known: bool,
}

impl<'a> Heading<'a> {
    /// The heading that a line is. In a `.wxf` file's head, any word in capitals is one.
    pub fn scan(line: &'a str, in_wxf_head: bool) -> Option<Self> {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}');
        if !line.starts_with(char::is_alphabetic) {
            return None;
        }
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let is_keyword = word.len() > 2
            && word.bytes().all(|byte| byte.is_ascii_uppercase())
            && !rest.trim_start().starts_with([':', '：', '{'])
            && (in_wxf_head || known_name(word).is_some());
        let (key, value) = if is_keyword {
            (word, rest.trim_matches(|c: char| c.is_whitespace() || c == ';'))
        } else {
            let ends_key = |c: char| !(c.is_alphabetic() || c.is_whitespace() || c == '_');
            let (at, colon) =
                line.char_indices().take(24).find(|&(_, c)| ends_key(c)).filter(|&(_, c)| fold(c) == ':')?;
            (line[..at].trim_end(), line[at + colon.len_utf8()..].trim_start())
        };
        let known = known_name(key);
        let name = known.map_or_else(|| key.split_whitespace().collect::<Vec<_>>().join("_"), str::to_owned);
        (!value.starts_with("//")).then_some(Self { name, value, is_known: known.is_some() })
    }

    /// Whether moves in its value only name an opening, and are not the game's.
    pub fn is_descriptive(&self) -> bool {
        matches!(self.name.as_str(), "Title" | "Event" | "Opening" | "ECCO" | "FEN")
    }
}

/// The length of the FEN with which `text` begins.
pub(super) fn scan_fen(text: &str) -> Option<usize> {
    fn word(text: &str) -> &str {
        let is_inside = |c: &char| !c.is_whitespace() && !matches!(c, ',' | ';' | '"' | '|');
        &text[..text.chars().take(160).take_while(is_inside).map(char::len_utf8).sum()]
    }
    let board = word(text);
    let is_board = board.bytes().filter(|&byte| byte == b'/').count() >= 7
        && board.starts_with(char::is_alphanumeric)
        && !board.contains([':', '.', '：']);
    if !is_board {
        return None;
    }
    let mut length = board.len();
    for _ in 0..5 {
        let rest = text[length..].trim_start_matches([' ', '\t']);
        let field = word(rest);
        let is_counter = !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit());
        if !is_counter && !["w", "r", "b", "W", "R", "B", "红", "紅", "黑", "-"].contains(&field) {
            break;
        }
        length = text.len() - rest.len() + field.len();
    }
    Some(length)
}
