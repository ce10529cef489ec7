//! Proofs and optima on the corpus.
