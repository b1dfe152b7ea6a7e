//! The reasons for faults are checked again from the rules, and rulings that were played through blame nobody.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use crate::support::{UNHURRIED, effort, falls_at, lead, mate, passed, played, spoils, value, weak_game};
use xiangqi_coach::{
    Effort, Halt, Knowledge,
    review::{Fault, Judged, Reason, Reviewer},
};
use xiangqi_engine::Score;
use xiangqi_rules::{Game, Move, Position, RuleSet, Rules, tactics::mate::Status};

fn review(game: &Game, nodes: u64) -> Vec<Judged> {
    let mut reviewer = Reviewer::new(&Knowledge::built_in(), game, 1, None, effort(nodes));
    std::iter::from_fn(|| reviewer.judge_next(UNHURRIED)).collect()
}

/// The least and the greatest that the mover's lead changes by along a line.
fn swing(start: &Position, line: &[Move]) -> (i32, i32) {
    let mut position = *start;
    line.iter().fold((0, 0), |(least, most), &mv| {
        position.make(mv);
        let change = lead(&position, start.turn()) - lead(start, start.turn());
        (least.min(change), most.max(change))
    })
}

fn is_true(fault: &Fault, game: &Game, mv: Move, judged: &Judged) -> bool {
    let (before, mut played) = (*game.position(), game.clone());
    played.push(mv).unwrap();
    let (us, after, best) = (before.turn(), *played.position(), &judged.best.pv);
    let reply = judged.reply.as_ref().map_or(&[][..], |line| &line.pv);
    let mut answered = played.clone();
    reply.iter().take(1).for_each(|&mv| answered.push(mv).unwrap());
    let target = || fault.targets[0];
    let is_lost = |square| falls_at(square, reply).is_some_and(|ply| ply % 2 == 0);
    // Taking later what the best move takes at once makes up for no loss.
    let takes_late = before.piece_at(best[0].to()).is_some_and(|piece| piece.side() != us)
        && falls_at(best[0].to(), reply).is_some_and(|ply| ply % 2 == 1);
    let loses_material = takes_late || swing(&before, &[&[mv], reply].concat()).0 < 0;
    let moves = || fault.mate_in.unwrap().min(60) as u8;
    let is_drawn = |game: &Game| game.verdict().is_some_and(|verdict| verdict.winner.is_none());
    assert!(fault.also_lost.is_none_or(|loss| reply[0].to() == loss.square && value(&after, loss.square) >= 5));
    match fault.reason {
        Reason::AllowsMate => mate(&played, !us, moves()) != Status::None,
        Reason::MissedMate => mate(game, us, moves()) != Status::None && judged.score < judged.best.score,
        Reason::LosesByRule => judged.score.by_rule() && judged.score.mate() <= Some(0),
        Reason::ThrowsTableWin => judged.best.score > Score::DRAW && judged.score <= Score::DRAW,
        Reason::AllowsDraw => is_drawn(&played) || is_drawn(&answered),
        Reason::AllowsFork => {
            let is_attacked = |&square| answered.position().attackers(!us, square).contains(reply[0].to());
            fault.targets.len() >= 2 && fault.targets.iter().all(is_attacked) && loses_material
        }
        Reason::HangsPiece => reply[0].to() == target() && spoils(&after, target()) == value(&after, target()),
        Reason::LosesExchange => reply[0].to() == target() && spoils(&after, target()) > 0 && loses_material,
        Reason::LosesMaterial => is_lost(target()) && loses_material,
        Reason::MissedGain => {
            let is_won = falls_at(target(), best).is_some_and(|ply| ply % 2 == 0);
            is_won && swing(&before, best).1 > 0 && after.piece_at(target()) == before.piece_at(target())
        }
        Reason::AllowsAttack => {
            matches!(mate(&Game::new(passed(*answered.position()), *game.rules()), !us, 3), Status::Mate(_))
        }
        Reason::PoorTrade => {
            [mv.to(), reply[0].to()] == [target(); 2] && value(&before, target()) == value(&after, target())
        }
        Reason::AllowsThreat => spoils(&passed(*answered.position()), target()) > 0 && spoils(&after, target()) == 0,
        Reason::MissedIdea => fault.better.is_some() && judged.score < judged.best.score,
        Reason::WorsensPosition => judged.score < judged.best.score,
    }
}

#[test]
fn reasons_are_true_and_a_beginners_blunders_have_one() {
    let (mut tally, mut blunders, mut vague) = (HashMap::<Reason, u32>::new(), 0, 0);
    for (set, seed) in RuleSet::ALL
        .into_iter()
        .filter(|&set| set != RuleSet::Jieqi)
        .flat_map(|set| (0..2).map(move |seed| (set, seed)))
    {
        let (whole, mut game) = (weak_game(set, 1 + seed as u8 % 2, seed), Game::start(set.into()));
        for (judged, mv) in review(&whole, 1500).iter().zip(whole.moves()) {
            if let Some(fault) = &judged.fault {
                assert!(is_true(fault, &game, mv, judged), "{mv} in {set} {}: {judged:?}", game.position().fen());
                *tally.entry(fault.reason).or_default() += 1;
                if judged.best.score.win_chance(set.variant()) - judged.score.win_chance(set.variant()) >= 0.2 {
                    blunders += 1;
                    vague += u32::from(fault.reason == Reason::WorsensPosition);
                }
            }
            game.push(mv).unwrap();
        }
    }
    use Reason::*;
    let common = [AllowsMate, AllowsFork, HangsPiece, LosesExchange, LosesMaterial, MissedGain, MissedIdea];
    assert!(common.iter().all(|reason| tally.contains_key(reason)), "{tally:?}");
    assert!(blunders > 30 && vague * 10 <= blunders, "{vague} of {blunders}");
}

/// Red is a chariot ahead, so a draw is a loss.
fn shuffle(rules: Rules, laps: usize, then: &str) -> Vec<Judged> {
    let start = Game::from_fen("1nbakabn1/9/9/4p4/9/9/4P4/9/9/RNBAKABN1 w", rules).unwrap();
    review(&played(start, &("b0c2 b9c7 c2b0 c7b9 ".repeat(laps) + then)), 2000)
}

fn sees_a_draw(judged: &Judged) -> bool {
    judged.score.cp() == Some(0) || judged.best.score.cp() == Some(0)
}

#[test]
fn a_ruling_that_was_played_through_is_not_seen() {
    assert!(!shuffle(RuleSet::Wxf.into(), 4, "a0a1 h9g7").iter().any(sees_a_draw));
    let short_limit = Rules { no_capture_limit: 6, repetition_limit: 50, ..RuleSet::Wxf.into() };
    assert!(!shuffle(short_limit, 4, "").iter().any(sees_a_draw));
}

#[test]
fn a_ruling_that_ends_the_game_is_blamed_once() {
    for laps in [3, 4] {
        let judged = shuffle(RuleSet::Wxf.into(), laps, "");
        let blamed = judged.iter().filter(|it| it.fault.as_ref().is_some_and(|it| it.reason == Reason::AllowsDraw));
        assert_eq!(blamed.map(|it| it.ply).collect::<Vec<_>>(), [4 * laps - 1]);
    }
}

#[test]
fn a_move_is_judged_within_the_cap_and_the_first_within_the_deadline() {
    let game = played(Game::start(RuleSet::Wxf.into()), "h2e2 h9g7");
    let mut capped = Reviewer::new(
        &Knowledge::built_in(),
        &game,
        1,
        None,
        Effort { cap: Some(Duration::from_millis(20)), ..effort(u64::MAX) },
    );
    assert_eq!(std::iter::from_fn(|| capped.judge_next(UNHURRIED)).count(), 2);
    assert!(capped.is_hurried());

    let mut late = Reviewer::new(&Knowledge::built_in(), &game, 1, None, effort(u64::MAX));
    assert_eq!(std::iter::from_fn(|| late.judge_next(Halt { deadline: Some(Instant::now()), ..UNHURRIED })).count(), 1);
}
