//! How well a network predicts its samples.

/// How well the samples were predicted in an epoch.
#[derive(Clone, Copy)]
pub struct Losses {
    /// The samples as they were learnt.
    pub training: Loss,
    /// Those held out.
    pub held_out: Loss,
}

/// How well some samples were predicted.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    /// Of the squared errors of the results.
    pub error: Mean,
    /// Of the halvings of the chances that the policy gave the moves.
    pub surprise: Mean,
}

/// A mean that grows one value at a time.
#[derive(Clone, Copy, Default)]
pub struct Mean {
    sum: f64,
    count: u64,
}

impl Mean {
    pub(super) fn add(&mut self, value: f32) {
        (self.sum, self.count) = (self.sum + f64::from(value), self.count + 1);
    }

    /// The mean, if there were any values.
    pub fn get(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }
}

impl std::fmt::Display for Losses {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { training, held_out } = self;
        let means =
            [("loss", 6, training.error, held_out.error), ("surprise", 3, training.surprise, held_out.surprise)];
        let parts = means.into_iter().filter_map(|(name, digits, training, held_out)| {
            Some(format!("{name} {:.digits$}, held out {:.digits$}", training.get()?, held_out.get()?))
        });
        formatter.write_str(&parts.collect::<Vec<_>>().join("; "))
    }
}
