//! A fault in one game must not stop the others.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bullpen_shared::text::Text;

/// The caller must throw away whatever `work` was changing when it panicked.
pub(crate) fn contain<T>(work: impl FnOnce() -> T) -> Result<T, Text> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        Text::excerpt(owned.or(panic.downcast_ref().copied()).unwrap_or("a panic"))
    })
}
