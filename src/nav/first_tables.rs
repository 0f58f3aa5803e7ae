//! Tables that two users of a map can share without either's routes depending on when they were ready.

use std::sync::{Arc, OnceLock};

use super::{Navigator, Preparation, fast::Tables};

/// The tables of a navigator as it was at one moment. Whoever wants them first works them out, and
/// they come out the same whoever that is.
#[derive(Clone)]
pub(crate) struct FirstTables(Arc<(Navigator, OnceLock<Preparation>)>);

impl FirstTables {
    /// `None` unless the floor is plain and wants preparing. Other tables are too large to keep after
    /// they have been replaced.
    pub fn of(navigator: &Navigator) -> Option<Self> {
        (navigator.wants_preparing() && !navigator.grid().has_costs())
            .then(|| Self(Arc::new((navigator.clone(), OnceLock::new()))))
    }

    /// No lock is held while they are worked out, so two tasks may both do that.
    pub async fn get(self) -> Preparation {
        let (navigator, slot) = &*self.0;
        let Preparation(tables) = match slot.get() {
            Some(known) => known,
            None => {
                let made = navigator.prepare_async().await;
                slot.get_or_init(|| made)
            }
        };
        Preparation(tables.as_ref().map(Tables::for_another_map))
    }
}
