//! Fills a table by breadth-first search from the goal, on sets of entries rather than on entries.
//!
//! At each depth every block of the right parity takes the union of what its neighbours have seen.
//! A block writes only to itself and reads only blocks of the other parity, so threads need no
//! locks, and a build that is stopped can go on later from the block that it had reached.

use std::sync::{Arc, Mutex};

use memmap2::MmapMut;

use super::blocks::{Blocks, place};
use super::orders::{Orders, Twister};
use super::{Group, Table, WORD_BYTES};
use crate::budget::{Budget, Lease, Limit};
use crate::sliding::cpu::{Instructions, on_threads, prefetch};

/// Words that a thread takes at a time.
const CHUNK_WORDS: usize = 1 << 15;

const CACHE_LINE: usize = 64;

/// A word of 24 entries while it is being built, padded so that the loops run on vectors.
type Word = [u8; 4];

pub(super) struct Build {
    group: Group,
    graph: Graph,
    /// The depth being found.
    depth: u16,
    marks: Vec<Marks>,
    seen: MmapMut,
    bits: MmapMut,
    bits_lease: Lease,
    _scratch_lease: Lease,
}

#[derive(Clone, Copy, Default)]
struct Marks {
    /// One more than the last depth at which the block gained entries.
    news_for: u16,
    /// The last depth for which it is up to date; the maximum once it is full.
    done: u16,
}

impl Build {
    pub(super) fn new(group: Group, blocks: Arc<Blocks>, budget: &Budget) -> Result<Self, Limit> {
        let words = blocks.count() * Orders::of(group.tiles()).words;
        let (mut bits_lease, mut lease) = (budget.memory().lease(), budget.memory().lease());
        let bits = zeroed(words * WORD_BYTES, &mut bits_lease)?;
        let mut seen = zeroed(words * size_of::<Word>(), &mut lease)?;
        let mut marks = lease.filled(Marks::default(), blocks.count())?;
        let graph = Graph::new(blocks, Orders::of(group.tiles()), &mut lease, budget)?;

        let (block, order) =
            (graph.blocks.numbering().number(group.homes, group.blank_home), group.goal_order());
        let word = block * graph.orders.words + usize::from(order >> 5);
        seen.as_chunks_mut().0[word] = u32::to_le_bytes(1 << (order & 31));
        marks[block].news_for = 1;
        Ok(Self { group, graph, depth: 1, marks, seen, bits, bits_lease, _scratch_lease: lease })
    }

    /// Goes on until the table is complete or the budget stops it.
    pub(super) fn advance(&mut self, budget: &Budget) -> Result<(), Limit> {
        while self.marks.iter().any(|marks| marks.news_for == self.depth) {
            self.find_depth(budget)?;
            self.depth += 1;
        }
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        self.seen.len() + self.bits.len()
    }

    pub(super) fn finish(self) -> Result<Table, Limit> {
        let bits = self.bits.make_read_only().map_err(|_| Limit::Memory)?;
        Ok(Table::new(self.group, self.graph.blocks, bits, self.bits_lease))
    }

    fn find_depth(&mut self, budget: &Budget) -> Result<(), Limit> {
        let (graph, depth) = (&self.graph, self.depth);
        let (words, evens) = (graph.orders.words, graph.blocks.counts[0]);
        let parity = (graph.blocks.grid.parity(self.group.homes) + usize::from(depth)) % 2;
        let (marks, their_marks) = halves(&mut self.marks, evens, parity);
        let (seen, their_seen) = halves(self.seen.as_chunks_mut().0, evens * words, parity);
        let (bits, _) = halves(self.bits.as_chunks_mut().0, evens * words, parity);
        let sweep = Sweep { graph, depth, marks: their_marks, seen: their_seen };

        let size = CHUNK_WORDS / words;
        let threads = budget.threads().min(marks.len().div_ceil(4 * size));
        let chunks = marks.chunks_mut(size).zip(seen.chunks_mut(size * words));
        let chunks = Mutex::new(chunks.zip(bits.chunks_mut(size * words)).enumerate());
        let take = || chunks.lock().expect("taking a chunk does not panic").next();
        let work = |_| {
            let mut union = vec![0; words];
            while let Some((chunk, ((marks, seen), bits))) = take() {
                budget.check()?;
                let first = parity * evens + chunk * size;
                Instructions::best().run(
                    #[inline(always)]
                    || sweep.update(first, marks, seen, bits, &mut union),
                );
            }
            Ok(())
        };
        on_threads(threads, work).into_iter().collect()
    }
}

/// The moves between blocks.
struct Graph {
    blocks: Arc<Blocks>,
    orders: &'static Orders,
    /// Where each block's edges start.
    starts: Vec<u32>,
    /// `neighbour << 8 | shift`: the neighbour's number among those of its parity, and the shift
    /// that leads from it.
    edges: Vec<u32>,
    /// By shift; empty for those that change nothing.
    plans: Vec<Plan>,
}

/// Each word's (source, target, twist), sorted so that the loops have no branches.
#[derive(Default)]
struct Plan {
    plain: Vec<(u16, u16, u8)>,
    twisted: Vec<(u16, u16, u8)>,
}

impl Graph {
    fn new(
        blocks: Arc<Blocks>,
        orders: &'static Orders,
        lease: &mut Lease,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let tiles = orders.tiles;
        let (mut starts, mut edges) = (lease.filled(0, blocks.count() + 1)?, Vec::new());
        for (block, (mask, pocket)) in blocks.all().enumerate() {
            if block % 4096 == 0 {
                budget.check()?;
            }
            lease.reserve(&mut edges, 4 * tiles)?;
            let first_neighbour = if block < blocks.counts[0] { blocks.counts[0] } else { 0 };
            blocks.grid.slides(mask, pocket, |from, to| {
                let after = mask ^ (1 << from | 1 << to);
                let shift = place(after, to) * tiles + place(mask, from);
                edges.push(
                    ((blocks.numbering().number(after, from) - first_neighbour) << 8 | shift)
                        as u32,
                );
            });
            starts[block + 1] = edges.len() as u32;
        }
        lease.grow(tiles * tiles * orders.words * 2 * size_of::<(u16, u16, u8)>())?;
        let plans = (0..tiles * tiles).map(|shift| Plan::new(orders, shift / tiles, shift % tiles));
        Ok(Self { blocks, orders, starts, edges, plans: plans.collect() })
    }
}

impl Plan {
    fn new(orders: &Orders, from: usize, to: usize) -> Self {
        let images = (0..).zip(orders.images(from, to)).filter(|_| from != to);
        let words = images.map(|(source, (target, twist))| (source, target, twist));
        let (plain, twisted) = words.partition(|&(.., twist)| twist == 0);
        Self { plain, twisted }
    }
}

/// One depth's view of the blocks that it reads.
struct Sweep<'a> {
    graph: &'a Graph,
    depth: u16,
    marks: &'a [Marks],
    seen: &'a [Word],
}

impl Sweep<'_> {
    #[inline(always)]
    fn update(
        &self,
        first: usize,
        marks: &mut [Marks],
        seen: &mut [Word],
        bits: &mut [[u8; WORD_BYTES]],
        union: &mut [u32],
    ) {
        let rows = seen.chunks_exact_mut(union.len()).zip(bits.chunks_exact_mut(union.len()));
        for ((block, marks), (seen, bits)) in (first..).zip(marks).zip(rows) {
            if marks.done >= self.depth || !self.gather(block, union) {
                continue;
            }
            let (mut gained, mut common) = (0, u32::MAX);
            for (new, seen) in union.iter_mut().zip(seen) {
                let old = u32::from_le_bytes(*seen);
                *seen = (old | *new).to_le_bytes();
                common &= old | *new;
                *new &= !old;
                gained |= *new;
            }
            marks.done = if common == 0xff_ffff { u16::MAX } else { self.depth };
            if gained != 0 {
                marks.news_for = self.depth + 1;
                if self.depth & 2 != 0 {
                    record(union, bits);
                }
            }
            union.fill(0);
        }
    }

    /// Adds to `union` what the block's neighbours have seen, if any has news.
    #[inline(always)]
    fn gather(&self, block: usize, union: &mut [u32]) -> bool {
        let Graph { starts, edges, plans, .. } = self.graph;
        let (twister, words) = (Twister::get(), union.len());
        let row = |edge: u32| &self.seen[(edge as usize >> 8) * words..][..words];
        let edges = edges[starts[block] as usize..starts[block + 1] as usize].iter().copied();
        let mut edges =
            edges.filter(|&edge| self.marks[edge as usize >> 8].news_for == self.depth).peekable();
        let any = edges.peek().is_some();
        while let Some(edge) = edges.next() {
            if let Some(&next) = edges.peek() {
                row(next).iter().step_by(CACHE_LINE / size_of::<Word>()).for_each(prefetch);
            }
            let theirs = row(edge);
            let Plan { plain, twisted } = &plans[edge as usize & 0xff];
            if plain.is_empty() && twisted.is_empty() {
                for (word, theirs) in union.iter_mut().zip(theirs) {
                    *word |= u32::from_le_bytes(*theirs);
                }
            }
            for &(source, target, _) in plain {
                union[usize::from(target)] |= u32::from_le_bytes(theirs[usize::from(source)]);
            }
            for &(source, target, twist) in twisted {
                union[usize::from(target)] |= twister.twist(twist, theirs[usize::from(source)]);
            }
        }
        any
    }
}

#[inline(always)]
fn record(new: &[u32], bits: &mut [[u8; WORD_BYTES]]) {
    for (new, bits) in new.iter().zip(bits) {
        let [low, middle, high, _] = new.to_le_bytes();
        *bits = [bits[0] | low, bits[1] | middle, bits[2] | high];
    }
}

/// The part of the given parity to write, and the other to read.
fn halves<T>(items: &mut [T], evens: usize, parity: usize) -> (&mut [T], &[T]) {
    let (even, odd) = items.split_at_mut(evens);
    if parity == 0 { (even, odd) } else { (odd, even) }
}

fn zeroed(bytes: usize, lease: &mut Lease) -> Result<MmapMut, Limit> {
    lease.grow(bytes)?;
    let map = MmapMut::map_anon(bytes).map_err(|_| Limit::Memory)?;
    // Huge pages are only advice: without them the table works, more slowly.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}
