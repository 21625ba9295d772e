//! The balance studies: compare, sweep, sensitivity, tune and matrix.
