//! Asking for memory before it is needed.
//!
//! What a request touches has left the processor's cache since that player's last one. Waiting for
//! it line after line would be much of the request's cost; asked for together, the waits overlap.

/// How many rooms or connections are asked for at once, so that looking them up overlaps too.
pub const TOGETHER: usize = 16;

const LINE_BYTES: usize = 64;
const INTO_EVERY_LEVEL: i32 = 0;

/// Only a hint: it changes no result.
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    for offset in (0..size_of_val(value) + LINE_BYTES - 1).step_by(LINE_BYTES) {
        branches::prefetch_read_data::<_, INTO_EVERY_LEVEL>(start.wrapping_add(offset));
    }
}
