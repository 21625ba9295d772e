//! Contracts, their triggers and their objectives.
