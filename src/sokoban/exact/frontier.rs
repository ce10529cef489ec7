//! A priority queue for searches with few distinct priorities.

use std::collections::BTreeMap;

use crate::budget::{Lease, Limit, Memory};

/// What the map spends on a bucket, with room to spare.
const BUCKET_BYTES: usize = 96;

/// Node numbers, lowest priority first, and the newest first among equals.
pub(crate) struct Frontier {
    buckets: BTreeMap<u64, Vec<u32>>,
    length: usize,
    lease: Lease,
}

impl Frontier {
    pub(crate) fn new(memory: &Memory) -> Self {
        Self { buckets: BTreeMap::new(), length: 0, lease: memory.lease() }
    }

    pub(crate) fn len(&self) -> usize {
        self.length
    }

    pub(crate) fn least(&self) -> Option<u64> {
        self.buckets.first_key_value().map(|(&priority, _)| priority)
    }

    pub(crate) fn push(&mut self, priority: u64, node: u32) -> Result<(), Limit> {
        if let Some(bucket) = self.buckets.get_mut(&priority) {
            self.lease.push(bucket, node)?;
        } else {
            let mut bucket = Vec::new();
            self.lease.grow(BUCKET_BYTES)?;
            self.lease.push(&mut bucket, node)?;
            self.buckets.insert(priority, bucket);
        }
        self.length += 1;
        Ok(())
    }

    pub(crate) fn pop(&mut self) -> Option<u32> {
        let mut bucket = self.buckets.first_entry()?;
        let node = bucket.get_mut().pop();
        if bucket.get().is_empty() {
            self.lease.shrink(BUCKET_BYTES + size_of::<u32>() * bucket.remove().capacity());
        }
        self.length -= 1;
        node
    }
}
