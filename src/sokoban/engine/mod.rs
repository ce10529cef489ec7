//! The machinery that every Sokoban search shares.
//!
//! A level is laid out as a [`Maze`], whose squares are numbered ([`Spot`]), so that a set of them
//! is a few machine words ([`Bits`]). Nearly everything is generic over that number of words, `N`.
//!
//! Some words recur in all searches:
//!
//! - *Forward* play pushes boxes from the start to the goals. *Backward* play pulls them from the
//!   goals to the start. The *targets* are where the boxes must end, in either [`PlayDirection`].
//! - The player's *reach* is the floor that can be walked to without moving a box.
//! - A *corral* is a connected piece of free floor outside the reach.
//! - A spot is *live* if a lone box on it can still be taken to a target.
//! - A position is *dead*, or a *deadlock*, if no moves lead from it to the end.

mod bits;
mod box_moves;
mod bucket_queue;
mod corral;
mod distances;
mod freeze;
mod matching;
mod maze;
mod positions;
mod ring;
mod steps;
mod stuck;

pub(crate) use bits::Bits;
pub(crate) use box_moves::{BoxMoves, Effect, Landing};
pub(crate) use bucket_queue::BucketQueue;
pub(crate) use corral::boxes_worth_pushing;
pub(crate) use distances::{Distances, UNREACHABLE};
pub(crate) use freeze::is_frozen_off_goal;
pub(crate) use matching::Matching;
pub(crate) use maze::{Maze, PlayDirection, Spot, sized, words_needed};
pub(crate) use positions::{Position, Positions};
pub(crate) use steps::{steps_for_pushes, steps_through};
pub(crate) use stuck::{StuckBoxes, stuck_boxes};
