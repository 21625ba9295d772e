//! Integer sums over many duels, which merge exactly in any order.
