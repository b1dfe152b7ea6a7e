//! Weights set from the games' common lore. Training starts from them, and bead plays on them.

use xiangqi_rules::{Kind, Side, Square, Variant};

use super::terms;

/// The opening and ending weight of every term.
pub(super) fn weights(variant: Variant) -> [[i16; 2]; terms::COUNT] {
    let mut weights = [[0; 2]; terms::COUNT];
    weights[terms::TEMPO] = [12, 8];
    for kind in Kind::ALL {
        for square in Square::all() {
            let place = Place { rank: square.rank().into(), centrality: square.file().min(8 - square.file()).into() };
            let weight = if variant == Variant::Janggi { place.in_janggi(kind) } else { place.in_xiangqi(kind) };
            weights[terms::placement(Side::Red, kind, square)] = weight;
        }
    }
    for (kind, usual, per_move) in
        [(Kind::Chariot, 8, 5), (Kind::Horse, 4, 11), (Kind::Cannon, 6, 2), (Kind::Elephant, 2, 6)]
    {
        for moves in 0..20 {
            let surplus = moves as i16 - usual;
            weights[terms::mobility(kind, moves)] = [per_move * if surplus > 0 { surplus * 2 / 3 } else { surplus }; 2];
        }
        for points in 1..4 {
            weights[terms::palace_pressure(kind, points)] = [10 + 5 * points as i16, 10];
        }
    }
    for (advisors, elephants) in (0..3).flat_map(|advisors| (0..3).map(move |elephants| (advisors, elephants))) {
        let (no_advisors, no_elephants) = (2 - advisors as i16, 2 - elephants as i16);
        weights[terms::against_guards(Kind::Chariot, advisors, elephants)] = [15 * no_advisors, 0];
        weights[terms::against_guards(Kind::Horse, advisors, elephants)] = [10 * no_advisors; 2];
        if variant != Variant::Janggi {
            weights[terms::against_guards(Kind::Cannon, advisors, elephants)] = [15 * no_elephants, 0];
        }
    }
    if variant != Variant::Janggi {
        weights[terms::aim(Kind::Cannon, 0, true)] = [150, 30];
    }
    weights[terms::aim(Kind::Cannon, 2, true)] = [35, 10];
    weights[terms::aim(Kind::Cannon, 2, false)] = [25, 5];
    weights
}

/// A point as its owner sees it: centrality runs from 0 at the edge to 4 on the middle file.
struct Place {
    rank: i16,
    centrality: i16,
}

impl Place {
    /// Nearness to the enemy palace's centre, from 0 up to 12.
    fn nearness(&self) -> i16 {
        8 - (8 - self.rank).abs() + self.centrality
    }

    fn in_xiangqi(&self, kind: Kind) -> [i16; 2] {
        let Self { rank, centrality } = *self;
        let central = i16::from(centrality == 4);
        match kind {
            Kind::General => [20 * central - 35 * rank, 10 * central - 5 * rank],
            Kind::Advisor => [130 + 10 * central - 5 * rank, 110],
            Kind::Elephant => [120 + 20 * central - 15 * i16::from(centrality == 0), 100 + 10 * central],
            Kind::Horse => {
                let placed = 5 * self.nearness() - 40 * i16::from(rank == 1) * central - 15 * i16::from(rank == 0);
                [380 + placed, 430 + placed]
            }
            Kind::Chariot => [950 + 3 * self.nearness() - 25 * i16::from(rank + centrality == 0), 1000],
            Kind::Cannon => [450 + 20 * central + 2 * centrality, 430 + 3 * centrality],
            Kind::Soldier => match rank {
                0..=4 => [35 + 15 * central + 5 * (rank - 3), 75],
                5..=8 => [40 + 8 * self.nearness(), 90 + 5 * self.nearness() - 25 * i16::from(rank == 8)],
                _ => [25 + 5 * centrality; 2],
            },
        }
    }

    fn in_janggi(&self, kind: Kind) -> [i16; 2] {
        let Self { rank, centrality } = *self;
        match kind {
            Kind::General => [-30 * i16::from(rank == 2); 2],
            Kind::Advisor => [170 - 10 * i16::from(rank == 2), 160],
            Kind::Elephant => [170 + 4 * centrality + 2 * rank, 170 + 4 * centrality],
            Kind::Horse => [290 + 4 * self.nearness(), 310 + 4 * self.nearness()],
            Kind::Chariot => [780 + 2 * self.nearness(), 850],
            Kind::Cannon => [400 + 8 * centrality * i16::from(rank <= 2), 350],
            Kind::Soldier if rank == 9 => [60; 2],
            Kind::Soldier => [75 + 5 * self.nearness(), 90 + 6 * self.nearness()],
        }
    }
}
