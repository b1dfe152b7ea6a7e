//! The languages of messages.

use xiangqi_rules::named_enum;

named_enum! {
    /// A language that has messages.
    #[derive(Default)]
    Language {
        #[default]
        English = "en",
        SimplifiedChinese = "zh-Hans",
        TraditionalChinese = "zh-Hant",
        Vietnamese = "vi",
        Korean = "ko",
    }
}

impl Language {
    /// The language for a tag such as `zh-TW` or `en_GB`, or English if it has no messages. None if it is no tag.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let mut subtags = tag.split(['-', '_']);
        let is_primary = |text: &str| (2..=3).contains(&text.len()) && text.bytes().all(|c| c.is_ascii_alphabetic());
        let is_subtag = |text: &str| (1..=8).contains(&text.len()) && text.bytes().all(|c| c.is_ascii_alphanumeric());
        (subtags.next().is_some_and(is_primary) && subtags.all(is_subtag))
            .then(|| Self::spoken(tag).unwrap_or_default())
    }

    /// The best language for an `Accept-Language` header.
    pub fn preferred(header: &str) -> Self {
        let weighted = header.split(',').filter_map(|item| {
            let (tag, weight) = item.split_once(';').unwrap_or((item, "q=1"));
            // In thousandths, since a parser of floats would add 11 kB to what every web page downloads.
            let weight = weight.trim().strip_prefix(['q', 'Q'])?.strip_prefix('=')?;
            let (whole, fraction) = weight.split_once('.').unwrap_or((weight, ""));
            let weight: u32 = format!("{whole}{fraction:0<3.3}").parse().ok()?;
            Some((Self::spoken(tag.trim())?, weight)).filter(|_| weight > 0)
        });
        weighted.rev().max_by_key(|&(_, weight)| weight).map_or_else(Self::default, |(language, _)| language)
    }

    fn spoken(tag: &str) -> Option<Self> {
        let tag = tag.to_ascii_lowercase();
        let mut subtags = tag.split(['-', '_']);
        let primary = subtags.next()?;
        if primary != "zh" {
            return primary.parse().ok();
        }
        // A script comes before a region, and decides.
        let script = subtags.find(|subtag| ["hans", "hant", "tw", "hk", "mo"].contains(subtag));
        Some(if script.is_none_or(|it| it == "hans") { Self::SimplifiedChinese } else { Self::TraditionalChinese })
    }
}
