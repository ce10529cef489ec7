//! Solves levels in the background: the queue, the workers and the verdict cache.
