//! Counting nodes and watching the clock.

use std::{
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use xiangqi_rules::host::Instant;

use crate::{Limits, StoppedBy};

/// About a tenth of a millisecond of search.
const NODES_BETWEEN_LOOKS: u64 = 256;

pub(crate) struct Budget<'a> {
    pub started: Instant,
    deadline: Option<Instant>,
    pub(super) stop: &'a AtomicBool,
    /// Set once the first iteration is done.
    pub(super) node_limit: u64,
    pub nodes: u64,
    /// The nodes at which the side to move had no move.
    pub(super) mates: u64,
    pub(super) exhausted: Option<StoppedBy>,
}

impl<'a> Budget<'a> {
    pub fn new(limits: &Limits, started: Instant, stop: &'a AtomicBool) -> Self {
        let deadline = limits.movetime.and_then(|movetime| started.checked_add(movetime));
        Self { started, deadline, stop, node_limit: u64::MAX, nodes: 0, mates: 0, exhausted: None }
    }

    /// A budget with no limit of time.
    pub(super) fn of_nodes(nodes: u64, stop: &'a AtomicBool) -> Self {
        Self { node_limit: nodes, ..Self::new(&Limits::default(), Instant::now(), stop) }
    }

    #[inline(always)]
    pub(super) fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.node_limit || self.nodes.is_multiple_of(NODES_BETWEEN_LOOKS) {
            self.look();
        }
    }

    pub(super) fn nodes_left(&self) -> u64 {
        self.node_limit.saturating_sub(self.nodes)
    }

    pub(super) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Counts the nodes of other work, which the clock or the caller may have `interrupted`.
    pub(super) fn spend(&mut self, nodes: u64, interrupted: bool) {
        self.nodes += nodes;
        if interrupted {
            self.exhausted.get_or_insert(if self.stop.load(Relaxed) { StoppedBy::Caller } else { StoppedBy::Time });
        }
        self.look();
    }

    #[cold]
    pub(super) fn look(&mut self) {
        if self.nodes >= self.node_limit {
            self.exhausted.get_or_insert(StoppedBy::Nodes);
        } else if self.stop.load(Relaxed) {
            self.exhausted.get_or_insert(StoppedBy::Caller);
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            self.exhausted.get_or_insert(StoppedBy::Time);
        }
    }

    #[inline(always)]
    pub(super) fn is_exhausted(&self) -> bool {
        self.exhausted.is_some()
    }
}
