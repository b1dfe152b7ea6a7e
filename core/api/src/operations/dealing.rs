//! Jieqi's deal: making one, and telling each side what a move shows. No other operation takes or gives a deal.

use schemars::{JsonSchema, json_schema};
use serde::Serialize;
use xiangqi_rules::{
    Side, Variant,
    jieqi::{self, CapturedSeenBy, Reveal},
};

use super::{MAX_SMALL_PLIES, validate::Validation};
use crate::{
    Call, Error, Reply, Result, Session,
    fields::{Checked, Complaint, Field, Text, Value},
    game_fields::GameFields,
    names::{Name, ToldIccs, named},
    request::{Context, Declared, Extent, Games, Query},
};

named!(CapturedSeenBy: "CapturedSeenBy");

fields! {
    /// The game to deal.
    pub(crate) struct DealQuery {
        /// Default `jieqi`, the only game that is dealt.
        variant: Option<Name<Variant>>,
    }
}

/// A secret for the app's server to keep.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Deal {
    /// The start with every piece face up, as the board of a FEN.
    deal: String,
}

impl Declared for DealQuery {
    const OPERATION: &str = "deal";
    const TAKES_GAME: bool = false;
    const GAMES: Games = Games::Covered;
    type Reply = Deal;
    type Line = ();
}

impl Query for DealQuery {
    fn is_small(&self, _: Extent) -> bool {
        true
    }

    fn admit(&self, game: &mut GameFields, _: &mut Context) -> Result<()> {
        game.variant = self.variant.or(Some(Name(Variant::Jieqi)));
        Ok(())
    }

    fn answer(&self, _: &mut Session, _: &Context, _: &mut Call) -> Result<Reply> {
        Ok(Reply::json(&Deal { deal: jieqi::Deal::secure().expose() }))
    }
}

/// A deal in a request. No complaint about it quotes it.
#[derive(Clone, Debug, Default)]
pub(crate) struct GivenDeal(Option<jieqi::Deal>);

impl Field for GivenDeal {
    fn read(value: Value) -> Checked<Self> {
        let refused = |cause: jieqi::DealError| Complaint::invalid(cause.to_string());
        Ok(Self(Some(value.string()?.parse().map_err(refused)?)))
    }
}

inline_schema!([] GivenDeal, |_| json_schema!({"type": "string"}));

fields! {
    /// A game of jieqi, its deal, and a move that a player has made. `variant` is `jieqi` by default.
    pub(crate) struct RevealQuery {
        /// What `/v1/deal` gave.
        deal: GivenDeal,
        /// The move alone, without what it shows.
        r#move: Text,
        /// Who is shown a covered piece that is captured. Default `captor`.
        captured_seen_by: Option<Name<CapturedSeenBy>>,
        /// Also describe each legal move.
        details: Option<bool>,
    }
}

/// The verdict on a move, as one who knows every move in full sees it. Pass on only what `told` has for each.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Revelation {
    #[serde(flatten)]
    validation: Validation,
    /// Null for a move that is not legal.
    told: Option<Told>,
}

/// A move as each may know it, to be added to their own `moves`.
#[derive(Serialize, JsonSchema)]
struct Told {
    full: ToldIccs,
    red: ToldIccs,
    black: ToldIccs,
    spectators: ToldIccs,
}

impl Declared for RevealQuery {
    const OPERATION: &str = "reveal";
    const GAMES: Games = Games::Covered;
    type Reply = Revelation;
    type Line = ();
}

impl Query for RevealQuery {
    fn is_small(&self, game: Extent) -> bool {
        game.is_within(MAX_SMALL_PLIES)
    }

    fn admit(&self, game: &mut GameFields, _: &mut Context) -> Result<()> {
        game.variant.get_or_insert(Name(Variant::Jieqi));
        Ok(())
    }

    fn answer(&self, session: &mut Session, _: &Context, _: &mut Call) -> Result<Reply> {
        let deal = self.deal.0.as_ref().expect("the field is required");
        deal.check(&session.game).map_err(|cause| Error::invalid("deal", cause))?;
        // To accept only a right guess would let a player find a piece out without moving it.
        if session.read_told(&self.r#move).is_ok_and(|told| told.reveal != Reveal::NONE) {
            return Err(Error::invalid("move", "send the move alone: the deal says what it shows"));
        }
        let judged = session.judge(&self.r#move).map(|mv| deal.tell(session.game.position(), mv));
        let told = judged.as_ref().ok().map(|&full| {
            let seen_by = |viewer| ToldIccs(full.seen_by(viewer, self.captured_seen_by.unwrap_or_default().0));
            let [red, black] = Side::ALL.map(Some).map(seen_by);
            Told { full: ToldIccs(full), red, black, spectators: seen_by(None) }
        });
        let validation = Validation::of(session, judged, &self.r#move, self.details == Some(true));
        Ok(Reply::json(&Revelation { validation, told }))
    }
}
