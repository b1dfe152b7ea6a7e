//! The engine: the memory that searches reuse, and their threads.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use xiangqi_rules::{Game, Rules, host::Instant, with_movement};

use crate::{
    Analysis, DEFAULT_TABLE_MEBIBYTES, Limits, StoppedBy, TableTooLarge,
    eval::Network,
    recall::Recall,
    search::{Budget, Frames, History, Margins, Observer, Path, Searcher, Table, deepen},
};

const NODES_PER_MILLISECOND: u64 = 3000;

/// One thread's memory.
pub(crate) struct Worker {
    history: History,
    frames: Frames,
}

/// Runs one search at a time. Making one is cheap, since its table takes memory only as it fills.
pub struct Engine {
    /// Margins in place of each game's own, which only the lab gives.
    pub margins: Option<Margins>,
    table: Table,
    /// Those of the present search.
    workers: Vec<Worker>,
    network: Option<Arc<Network>>,
    /// The rules under which `table` and `workers` were filled, if a search may go on with them.
    rules: Option<Rules>,
    recall: Recall,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// An engine with the built-in evaluations.
    pub fn new() -> Self {
        let table = Table::new(DEFAULT_TABLE_MEBIBYTES).expect("there is memory for the default table");
        Self { margins: None, table, workers: Vec::new(), network: None, rules: None, recall: Recall::default() }
    }

    /// An engine that evaluates with `network`, whatever the game.
    pub fn with_network(network: Arc<Network>) -> Self {
        Self { network: Some(network), ..Self::new() }
    }

    /// Gives the engine a table of up to this size, and forgets earlier searches.
    pub fn resize_table(&mut self, mebibytes: usize) -> Result<(), TableTooLarge> {
        self.table = Table::new(mebibytes)?;
        self.clear();
        Ok(())
    }

    /// Forgets earlier searches.
    pub fn clear(&mut self) {
        (self.rules, self.recall) = (None, Recall::default());
    }

    /// A search by depth or nodes starts afresh: unless time or `stop` ends it, the answer depends only on
    /// the game and the limits. Any other builds on the earlier ones of its kind.
    pub fn search(&mut self, game: &Game, limits: &Limits, stop: &AtomicBool) -> Analysis {
        self.search_observed(game, limits, stop, &mut |_| true)
    }

    /// Like [`search`](Self::search), showing each iteration to `observer`, which says whether to go on.
    pub fn search_observed(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &AtomicBool,
        observer: &mut dyn FnMut(&Analysis) -> bool,
    ) -> Analysis {
        let started = Instant::now();
        // Time must not shape a search that depth or nodes may end.
        let by_time = limits.movetime.map(|time| (time.as_millis() as u64).saturating_mul(NODES_PER_MILLISECOND));
        let by_depth = limits.depth.map(|depth| 256 << depth.min(32));
        let expected_nodes = limits.nodes.or(by_depth).or(by_time).unwrap_or(u64::MAX);
        if limits.is_repeatable() {
            self.forget(game, expected_nodes);
            return self.run(game, limits, started, stop, observer);
        }

        self.rules = Some(*game.rules());
        self.table.reset(expected_nodes);
        if let Some(earlier) = self.recall.take_epoch(game) {
            self.table.reopen(earlier);
        }
        self.swap_workers(game);
        self.workers.iter_mut().for_each(|worker| worker.frames.clear());
        let analysis = self.run(game, limits, started, stop, observer);
        self.swap_workers(game);
        if self.rules.take().is_some() {
            self.recall.keep_epoch(game, self.table.epoch());
        }
        analysis
    }

    /// Exchanges the workers at hand for those that no repeatable search clears.
    fn swap_workers(&mut self, game: &Game) {
        std::mem::swap(&mut self.workers, self.recall.workers.entry(game.rules().variant()).or_default());
    }

    /// Searches with what earlier searches under the same rules have learnt.
    pub fn search_on(&mut self, game: &Game, limits: &Limits, stop: &AtomicBool) -> Analysis {
        self.search_on_observed(game, limits, stop, &mut |_| true)
    }

    /// Like [`search_on`](Self::search_on), showing each iteration to `observer`, which says whether to go on.
    pub fn search_on_observed(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &AtomicBool,
        observer: &mut dyn FnMut(&Analysis) -> bool,
    ) -> Analysis {
        let started = Instant::now();
        if self.rules != Some(*game.rules()) {
            self.forget(game, limits.nodes.map_or(u64::MAX, |nodes| nodes.saturating_mul(4)));
        }
        self.run(game, limits, started, stop, observer)
    }

    fn forget(&mut self, game: &Game, expected_nodes: u64) {
        self.rules = Some(*game.rules());
        self.table.reset(expected_nodes);
        for worker in &mut self.workers {
            worker.history.clear();
            worker.frames.clear();
        }
    }

    fn run(
        &mut self,
        game: &Game,
        limits: &Limits,
        started: Instant,
        stop: &AtomicBool,
        observer: Observer,
    ) -> Analysis {
        if game.is_over() {
            return Analysis {
                lines: Vec::new(),
                depth: 0,
                nodes: 0,
                elapsed: started.elapsed(),
                stopped_by: StoppedBy::Solved,
            };
        }
        let mut threads = 1;
        if !limits.is_repeatable() {
            self.table.age();
            threads = limits.threads.max(1);
        }
        while self.workers.len() < threads {
            self.workers.push(Worker { history: History::new(), frames: Frames::new() });
        }
        let variant = game.rules().variant();
        let network = self.network.clone().unwrap_or_else(|| Network::built_in(variant));
        let (table, margins) = (&self.table, self.margins.unwrap_or(Margins::of(variant)));
        let was_overruled = AtomicBool::new(false);
        let work = |Worker { history, frames }: &mut Worker, leads: bool, stop: &AtomicBool, observer: Observer| {
            let (path, budget) = (Path::new(game, &network, frames), Budget::new(limits, started, stop));
            history.begin(path.circumstances());
            let mut searcher = Searcher { path, history, table, budget, margins, policy: &network.weights().policy };
            let analysis =
                with_movement!(variant, M => deepen::<M>(&mut searcher, leads.then_some(game), limits, observer));
            was_overruled.fetch_or(searcher.path.was_overruled, Relaxed);
            analysis
        };

        // Further threads search the same root and help only through the table.
        let (leader, helpers) = self.workers[..threads].split_at_mut(1);
        let leader_done = AtomicBool::new(false);
        let analysis = std::thread::scope(|scope| {
            let spawn = |worker| {
                std::thread::Builder::new().spawn_scoped(scope, || work(worker, false, &leader_done, &mut |_| true))
            };
            let helpers: Vec<_> = helpers.iter_mut().flat_map(spawn).collect();
            let mut analysis = work(&mut leader[0], true, stop, observer);
            leader_done.store(true, Relaxed);
            analysis.nodes +=
                helpers.into_iter().flat_map(|helper| helper.join()).map(|helped| helped.nodes).sum::<u64>();
            analysis
        });
        if was_overruled.into_inner() {
            self.rules = None;
        }
        analysis
    }
}
