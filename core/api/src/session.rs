//! A game together with the notations that it is read and written in, and the language of its messages.

use serde_json::json;
use xiangqi_rules::{
    Game, Illegal, Move, MoveList, PlayersEnding, Position, Rulings, Square, Variant,
    jieqi::ToldMove,
    notation::{self, Notation, ReadError, reveals},
};

use crate::{
    Budget, Language, Result,
    fields::{Field, Origin, Text, whole_json},
    game_fields::{EndedBy, GameFields, InputNotation},
    names::{Name, Named},
    objects::{self, Refusal},
    reply::json,
    request::Extent,
};

/// An open game, which a binding keeps between calls. Methods that take or give JSON serve such a binding.
#[derive(Clone, Debug)]
pub struct Session {
    /// Boxed, because a session is moved several times on its way into a binding.
    pub(crate) game: Box<Game>,
    pub(crate) notation: Notation,
    pub(crate) input_notation: InputNotation,
    pub(crate) lang: Language,
}

impl Session {
    /// The game of xiangqi at a FEN, or at the start, with every other field at its default.
    pub fn from_fen(fen: Option<&str>) -> Result<Self> {
        let (rules, lang) = (Variant::default().into(), Language::default());
        let game = fen.map_or_else(|| Ok(Game::start(rules)), |fen| Game::from_fen(fen, rules));
        let game = Box::new(game.map_err(|error| objects::position_error(&error, lang, Notation::default()))?);
        Ok(Self { game, notation: Notation::default(), input_notation: InputNotation(None), lang })
    }

    /// Checks the fields, and replays the game that they name.
    pub(crate) fn open(fields: &GameFields, language: Language, budget: &Budget) -> Result<Self> {
        let (rules, lang) = (fields.rules()?, fields.lang.map_or(language, |tag| tag.0));
        let mut session = Self {
            notation: fields.notation(rules.variant())?.unwrap_or_default(),
            input_notation: fields.input_notation(rules.variant())?,
            game: Box::new(fields.start(rules, lang)?),
            lang,
        };
        if let Some(moves) = &fields.moves {
            budget.judging(&mut session, |session| session.read_history(moves, budget))?;
        }
        fields.ended_by.as_ref().map(|ending| ending.apply(&mut session.game)).transpose()?;
        Ok(session)
    }

    fn read_history(&mut self, moves: &[Text], budget: &Budget) -> Result<()> {
        // Most requests try one more move.
        self.game.reserve(moves.len() + 1);
        let (input, shown) = (self.input_notation, self.notation);
        // A list counts its ranks in one way throughout, and stored games are in ICCS.
        if shown == Notation::Fairy && input.0.is_none() {
            for (input, shown) in [(input, Notation::Iccs), (InputNotation(Some(shown)), shown)] {
                if self.play_history(moves, input, shown, budget).is_ok() {
                    return Ok(());
                }
                self.rewind(0);
            }
        }
        self.play_history(moves, input, shown, budget)
    }

    fn play_history(&mut self, moves: &[Text], input: InputNotation, shown: Notation, budget: &Budget) -> Result<()> {
        let is_slow = !Extent { plies: moves.len(), ..self.extent() }.is_within(usize::from(u8::MAX));
        let mut iccs = Vec::with_capacity(moves.len());
        if ![input.0, Some(shown)].contains(&Some(Notation::Fairy)) {
            iccs.extend(moves.iter().map_while(|text| notation::plain_iccs(text)));
        }
        loop {
            self.game.push_while_plain(iccs.get(self.game.ply()..).unwrap_or_default());
            let Some(text) = moves.get(self.game.ply()) else { return Ok(()) };
            if is_slow {
                budget.check()?;
            }
            let played = match read(self.game.position(), text, input, shown) {
                Ok(told) => self.game.push_played_told(told).map_err(|it| Refusal::Illegal(Some(told.mv), it)),
                Err(_) if self.is_past_history() => Err(Refusal::Illegal(None, Illegal::GAME_OVER)),
                Err(error) => Err(Refusal::Unread(error)),
            };
            played.map_err(|refusal| refusal.error(self, text, "moves", Some(self.game.ply() + 1)))?;
        }
    }

    /// Whether not even a move that was played already can follow.
    fn is_past_history(&self) -> bool {
        let is_final = self.game.rules().rulings == Rulings::Final;
        self.game.verdict().is_some_and(|verdict| is_final || verdict.ending.is_final())
    }

    pub(crate) fn extent(&self) -> Extent {
        Extent { rules: Some(self.game.rules().set), plies: self.game.ply() }
    }

    /// Whether judging a move or a position takes a millisecond or two at most.
    pub fn is_small(&self) -> bool {
        self.extent().is_within(crate::operations::MAX_SMALL_PLIES)
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Which game it is.
    pub fn variant(&self) -> Variant {
        self.game.rules().variant()
    }

    /// The names of its `variant`, `rules`, `notation`, `input_notation` and `lang`.
    pub fn names(&self) -> (&'static str, &'static str, &'static str, &'static str, &'static str) {
        let set = self.game.rules().set;
        (set.variant().name(), set.name(), self.notation.name(), self.input_notation.name(), self.lang.name())
    }

    /// Each occupied point, with the side and kind of its piece, which is `covered` for one that lies face down.
    pub fn pieces(&self) -> Vec<(String, (&'static str, &'static str))> {
        let named = |square: Square| {
            let piece = self.game.position().piece_at(square)?;
            let kind =
                if self.game.position().board().covered().contains(square) { "covered" } else { piece.kind().name() };
            Some((square.to_string(), (piece.side().name(self.variant()), kind)))
        };
        Square::all().filter_map(named).collect()
    }

    /// The `reason`, `loser` and `unless_unwinnable` of the players' own ending.
    pub fn ended_by(&self) -> Option<(&'static str, Option<&'static str>, bool)> {
        let ending = self.game.ended_by()?;
        let loser = ending.loser().map(|side| side.name(self.variant()));
        Some((ending.ending().name(), loser, matches!(ending, PlayersEnding::TimeoutUnlessUnwinnable(_))))
    }

    /// Changes whichever of `notation` and `lang` a JSON object gives.
    pub fn set_options(&mut self, options: &[u8]) -> Result<()> {
        let fields: GameFields = crate::fields::read_object(whole_json(options, usize::MAX)?)?;
        self.notation = fields.notation(self.variant())?.unwrap_or(self.notation);
        self.lang = fields.lang.map_or(self.lang, |tag| tag.0);
        Ok(())
    }

    /// The one move that `text` names, legal or not.
    pub(crate) fn read(&self, text: &str) -> Result<Move, Refusal> {
        self.read_told(text).map(|told| told.mv)
    }

    /// Likewise with what it is said to show.
    pub(crate) fn read_told(&self, text: &str) -> Result<ToldMove, Refusal> {
        read(self.game.position(), text, self.input_notation, self.notation).map_err(Refusal::Unread)
    }

    /// The move that `text` names, if it is legal.
    pub(crate) fn judge(&self, text: &str) -> Result<Move, Refusal> {
        self.judge_told(text).map(|told| told.mv)
    }

    /// Likewise with what it is said to show, if it can show that.
    pub(crate) fn judge_told(&self, text: &str) -> Result<ToldMove, Refusal> {
        let over = |unread| if self.game.is_over() { Refusal::Illegal(None, Illegal::GAME_OVER) } else { unread };
        let told = self.read_told(text).map_err(over)?;
        self.game.judge_told(told).map(|()| told).map_err(|illegal| Refusal::Illegal(Some(told.mv), illegal))
    }

    /// Plays a move that is known to be legal, or to have been played before, and describes it. One that leaves it open
    /// what it turns up is only described.
    pub(crate) fn play(&mut self, mv: impl Into<ToldMove>) -> objects::Move {
        let (before, told) = (*self.game.position(), mv.into());
        if before.leaves_open(told) {
            return self.describe(told);
        }
        self.game.push_played_told(told).expect("the move has been judged");
        objects::Move::last_of(&self.game, &before, self.game.outcome(), self.notation, self.lang)
    }

    /// Describes a legal move, without playing it.
    pub(crate) fn describe(&mut self, mv: impl Into<ToldMove>) -> objects::Move {
        let (before, notation, lang) = (*self.game.position(), self.notation, self.lang);
        let describe = |game: &Game, outcome| objects::Move::last_of(game, &before, outcome, notation, lang);
        self.game.look_ahead(mv.into(), describe).expect("the move has been judged")
    }

    /// Takes back every move after `ply`, and with them the players' ending.
    pub fn rewind(&mut self, ply: usize) {
        while self.game.ply() > ply {
            self.game.pop();
        }
    }

    /// The legal moves, or only those from one point.
    pub(crate) fn moves_from(&self, origin: Option<Origin>) -> MoveList {
        let mut moves = self.game.legal_moves();
        if let Some(Origin(origin)) = origin {
            moves.retain(|mv| !mv.is_pass() && mv.from() == origin);
        }
        moves
    }

    /// The legal moves, or only those from the point of that name.
    pub fn legal_moves(&self, from: Option<&str>) -> Result<MoveList> {
        let read = |text| Origin::read(crate::fields::Value { text, is_json: false, max_items: 1 });
        Ok(self.moves_from(from.map(read).transpose().map_err(|complaint| complaint.within("from"))?))
    }

    /// The JSON of [`legal_moves`](Self::legal_moves), each described.
    pub fn details_json(&mut self, from: Option<&str>) -> Result<Vec<u8>> {
        Ok(json(&Vec::from_iter(self.legal_moves(from)?.into_iter().map(|mv| self.describe(mv)))))
    }

    /// The one move that `text` names, legal or not.
    pub fn read_move(&self, text: &str) -> Result<ToldMove> {
        self.read_told(text).map_err(|refusal| refusal.error(self, text, "move", None))
    }

    /// A legal move as JSON, without playing it.
    pub fn describe_json(&mut self, text: &str) -> Result<Vec<u8>> {
        let mv = self.judge_told(text).map_err(|refusal| refusal.error(self, text, "move", None))?;
        Ok(json(&self.describe(mv)))
    }

    /// Plays a legal move, and gives it as JSON.
    pub fn push_json(&mut self, text: &str) -> Result<Vec<u8>> {
        let whole = self.judge_told(text).and_then(|told| match self.game.position().judge_whole_reveal(told) {
            Ok(()) => Ok(told),
            Err(illegal) => Err(Refusal::Illegal(Some(told.mv), illegal)),
        });
        let told = whole.map_err(|refusal| refusal.error(self, text, "move", Some(self.game.ply() + 1)))?;
        Ok(json(&self.play(told)))
    }

    /// Plays a legal move. With `is_iccs` it is read as ICCS, whatever the notations are. Gives the move as JSON only
    /// if that says more than the board does: if it has an outcome, a text other than its ICCS, or is of jieqi.
    pub fn push_briefly(&mut self, text: &str, is_iccs: bool) -> Result<Option<Vec<u8>>> {
        let own = self.input_notation;
        self.input_notation = if is_iccs { InputNotation(Some(Notation::Iccs)) } else { own };
        let is_face_up = !self.variant().capabilities().has_covered_pieces;
        let pushed = self.read(text).ok().filter(|&mv| is_face_up && self.game.push(mv).is_ok());
        let is_plain = pushed.is_some() && self.notation == Notation::Iccs && self.game.verdict().is_none();
        let described = (!is_plain).then(|| {
            pushed.and_then(|_| self.game.pop());
            self.push_json(text)
        });
        self.input_notation = own;
        described.transpose()
    }

    /// Takes back the last move, if there is one, and with it the players' ending. Gives the move as JSON.
    pub fn pop_json(&mut self) -> Option<Vec<u8>> {
        let last = self.game.told_moves().next_back()?;
        self.game.pop();
        // Played once more, it shows the outcome that it brought itself.
        let described = self.play(last);
        self.game.pop();
        Some(json(&described))
    }

    /// Ends the game by the players' act, which is the JSON of `ended_by`.
    pub fn end(&mut self, ended_by: &[u8]) -> Result<()> {
        EndedBy::read(whole_json(ended_by, usize::MAX)?).map_err(|it| it.within("ended_by"))?.apply(&mut self.game)
    }

    /// The position as JSON.
    pub fn position_json(&self) -> Vec<u8> {
        json(&objects::Position::of(&self.game, self.lang))
    }

    /// The outcome as JSON, if there is one.
    pub fn outcome_json(&self) -> Option<Vec<u8>> {
        Some(json(&objects::Outcome::of(self.game.outcome()?, self.game.position(), self.lang)))
    }

    /// Writes ICCS moves that are played on from here.
    pub fn line_text(&self, line: &[impl AsRef<str>]) -> Result<Vec<String>> {
        let mut ahead = self.clone();
        let mut play = |(index, text): (usize, &str)| {
            let before = *ahead.game.position();
            let told = read(&before, text, InputNotation(Some(Notation::Iccs)), self.notation).map_err(Refusal::Unread);
            let played = told.and_then(|told| {
                // An engine's line ends with the move that turns a piece up.
                let is_open = index + 1 == line.len() && before.leaves_open(told);
                let pushed = if is_open { ahead.game.suppose(told) } else { ahead.game.push_played_told(told) };
                pushed.map_err(|illegal| Refusal::Illegal(Some(told.mv), illegal))?;
                Ok(notation::write_told(&before, told, self.notation))
            });
            played.map_err(|refusal| refusal.error(&ahead, text, "line", Some(ahead.game.ply() + 1)))
        };
        line.iter().map(AsRef::as_ref).enumerate().map(&mut play).collect()
    }

    /// The moves played, each with what it showed, in ICCS or with ranks from 1.
    fn history(&self, notation: Notation) -> Vec<String> {
        let mut position = *self.game.start_position();
        let write = |told| {
            let text = notation::write_told(&position, told, notation);
            position.make_told(told);
            text
        };
        self.game.told_moves().map(write).collect()
    }

    /// The game fields that open this game again, as JSON. They leave nothing to a default, which may change.
    pub fn fields_json(&self) -> Vec<u8> {
        let (rules, start) = (self.game.rules(), self.game.start_position());
        let ended_by = self.ended_by().map(|(reason, loser, unless_unwinnable)| {
            json!({"reason": reason, "loser": loser, "unless_unwinnable": unless_unwinnable})
        });
        let is_fairy = self.input_notation.0 == Some(Notation::Fairy);
        json(&json!({
            "variant": Name(self.variant()),
            "rules": Name(rules.set),
            "repetition_limit": rules.repetition_limit,
            "no_capture_limit": rules.no_capture_limit,
            "stalemate": Name(rules.stalemate),
            "game_limit": rules.game_limit,
            "on_offence": Name(rules.on_offence),
            "rulings": Name(rules.rulings),
            "fen": start.fen(),
            "moves": self.history(if is_fairy { Notation::Fairy } else { Notation::Iccs }),
            "ended_by": ended_by,
            "notation": Name(self.notation),
            "input_notation": Name(self.input_notation),
            "lang": Name(self.lang),
        }))
    }
}

#[inline(always)]
fn read(position: &Position, text: &str, input: InputNotation, shown: Notation) -> Result<ToldMove, ReadError> {
    reveals::read_told(position, text, |text| match input.0 {
        Some(_) => notation::read(position, text, input.0),
        None => notation::read_any(position, text, shown),
    })
}
