//! What a draft leaves open: its variant, rules, start and notation. Each list has the likeliest choice first.

use xiangqi_rules::notation::{Conventions, Notation};
use xiangqi_rules::{Position, RuleSet, Rules, Stalemate, Variant};

use crate::draft::{Draft, Source, Start};
use crate::record::quote;
use crate::{Format, Hints, Problem, Tags, gib};

pub(crate) const REPETITION_LIMIT: &str = "RepetitionLimit";
pub(crate) const NO_CAPTURE_LIMIT: &str = "NoCaptureLimit";
pub(crate) const STALEMATE: &str = "Stalemate";

/// A notation's name in PGN's `Format` tag.
pub(crate) fn format_tag(notation: Notation) -> &'static str {
    match notation {
        Notation::Iccs => "ICCS",
        Notation::Fairy => "Fairy",
        Notation::San => "SAN",
        Notation::Wxf => "WXF",
        Notation::Chinese | Notation::ChineseTraditional => "Chinese",
        Notation::Vietnamese => "Vietnamese",
        Notation::Korean => "Korean",
    }
}

/// The notations that a game's moves are in.
pub(crate) struct Census {
    pub commonest: Option<Notation>,
    has_ranks: bool,
    has_only_clashes: bool,
}

impl Census {
    pub fn of(draft: &Draft) -> Self {
        let mut counts = [0usize; Notation::ALL.len()];
        let mut has_clashes = false;
        for node in &draft.nodes {
            if let Source::Written(written) = node.source {
                match written.notation() {
                    Some(notation) => counts[notation as usize] += 1,
                    None => has_clashes |= written.is_wxf_or_vietnamese(),
                }
            }
        }
        // Only some moves show the script, so one in the traditional script decides.
        if counts[Notation::ChineseTraditional as usize] > 0 {
            counts[Notation::ChineseTraditional as usize] += std::mem::take(&mut counts[Notation::Chinese as usize]);
        }
        let count = |notation: Notation| counts[notation as usize];
        Self {
            commonest: Notation::ALL.into_iter().filter(|&notation| count(notation) > 0).max_by_key(|&n| count(n)),
            has_ranks: count(Notation::Iccs) + count(Notation::San) > 0,
            has_only_clashes: has_clashes && count(Notation::Wxf) + count(Notation::Vietnamese) == 0,
        }
    }
}

/// The ways to read the moves, and whether the first was stated by a hint or a tag.
pub(crate) fn conventions(draft: &Draft, census: &Census, hint: Option<Notation>) -> (Vec<Conventions>, bool) {
    let tag = draft.tags.get("Format").unwrap_or("").trim();
    let stated = hint.or_else(|| Notation::ALL.into_iter().find(|&known| tag.eq_ignore_ascii_case(format_tag(known))));
    let old_korean_points = gib::uses_old_points(&draft.tags);
    let reading = |notation, ranks_from_one| Conventions { notation, ranks_from_one, old_korean_points };

    let latin = [Notation::Wxf, Notation::Vietnamese];
    if census.has_only_clashes && !stated.is_some_and(|stated| latin.contains(&stated)) {
        return (latin.map(|notation| reading(Some(notation), false)).to_vec(), false);
    }
    let notation = if census.has_only_clashes { stated } else { hint.or(census.commonest) };
    let from_one = stated == Some(Notation::Fairy);
    let mut readings = vec![reading(notation, from_one)];
    if census.has_ranks && !matches!(hint, Some(Notation::Iccs | Notation::Fairy)) {
        readings.push(reading(notation, !from_one));
    }
    (
        readings,
        matches!(stated, Some(Notation::Iccs | Notation::Fairy)) || (hint.is_none() && stated == Some(Notation::San)),
    )
}

/// The rule sets to try. Records follow their venue's rules, and many venues of janggi ignore bikjang.
pub(crate) fn rules(draft: &Draft, census: &Census, hints: &Hints) -> Result<Vec<Rules>, Problem> {
    let variant_tag = draft.tags.get("Variant").unwrap_or("").to_lowercase().replace([' ', '-', '_'], "");
    let tagged = match variant_tag.as_str() {
        _ if matches!(draft.format, Format::DhtmlXq | Format::Xqf) => Some((Variant::Xiangqi, None)),
        "janggi" | "koreanchess" | "장기" => Some((Variant::Janggi, None)),
        "janggitraditional" => Some((Variant::Janggi, Some(RuleSet::Traditional))),
        "janggimodern" => Some((Variant::Janggi, Some(RuleSet::Modern))),
        "janggicasual" => Some((Variant::Janggi, Some(RuleSet::Casual))),
        "bead" => Some((Variant::Bead, None)),
        "xiangqi" | "chinesechess" => Some((Variant::Xiangqi, None)),
        "chess" | "chess960" | "shogi" | "makruk" | "minixiangqi" | "manchu" | "jieqi" | "banqi"
            if hints.variant.is_none() =>
        {
            let detail = format!("the variant {} is not xiangqi, janggi or bead", quote(&variant_tag));
            return Err(Problem::new("unreadable_record", detail));
        }
        _ => None,
    };
    let looks_korean =
        draft.format == Format::Gib || census.commonest == Some(Notation::Korean) || gib::has_gib_tags(&draft.tags);
    let variant = (hints.variant.or(hints.rules.map(RuleSet::variant)).or(tagged.map(|(variant, _)| variant)))
        .unwrap_or(if looks_korean { Variant::Janggi } else { Variant::Xiangqi });

    let tagged_set = draft.tags.get("Rules").and_then(|name| name.trim().parse().ok());
    let stated = hints.rules.or(tagged_set).or(tagged.and_then(|(_, set)| set)).filter(|set| set.variant() == variant);
    let mut sets = vec![stated.unwrap_or(variant.default_rule_set())];
    if variant == Variant::Janggi && hints.rules.is_none() && matches!(sets[0], RuleSet::Traditional | RuleSet::Points)
    {
        sets.push(RuleSet::Casual);
    }
    Ok(sets.into_iter().map(|set| with_overrides(set, &draft.tags)).collect())
}

fn with_overrides(set: RuleSet, tags: &Tags) -> Rules {
    let mut rules = Rules::from(set);
    let number = |name| tags.get(name)?.trim().parse().ok();
    rules.repetition_limit =
        number(REPETITION_LIMIT).filter(|limit| (2..=100).contains(limit)).unwrap_or(rules.repetition_limit);
    rules.no_capture_limit =
        number(NO_CAPTURE_LIMIT).filter(|limit| (1..=1_000_000).contains(limit)).unwrap_or(rules.no_capture_limit);
    if tags.get(STALEMATE) == Some("draw") {
        rules.stalemate = Stalemate::Draw;
    }
    rules
}

/// The FENs that the game may start from.
pub(crate) fn starts(draft: &Draft, rules: Rules) -> Result<Vec<String>, Problem> {
    let unreadable = |detail: &str| Problem::new("invalid_fen", detail);
    let fens = match (draft.tags.get("FEN").map(str::trim).filter(|fen| !["", "?", "-"].contains(fen)), &draft.start) {
        (Some(fen), _) => vec![fen.to_owned()],
        (None, Start::Fen(fen)) => vec![fen.to_owned()],
        (None, Start::EitherTurn(fens)) => fens.to_vec(),
        (None, Start::Unreadable(detail)) => return Err(unreadable(detail)),
        (None, Start::Unstated) if rules.variant() == Variant::Janggi => {
            gib::starts(&draft.tags).map_err(|why| unreadable(&why))?
        }
        (None, Start::Unstated) => vec![Position::start(rules.set).fen()],
    };
    Ok(match fens.as_slice() {
        [board] if !board.contains(|c: char| c.is_whitespace() || c == '_') => {
            vec![format!("{board} w"), format!("{board} b")]
        }
        _ => fens,
    })
}
