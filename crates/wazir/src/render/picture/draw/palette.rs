//! The colours. Things that must be told apart also differ in shape or in lightness.

use crate::render::picture::scene::Colour;

pub(super) const PAPER: Colour = Colour(0xffffff);
pub(super) const INK: Colour = Colour(0x1f2430);
pub(super) const FAINT_INK: Colour = Colour(0x596070);
pub(super) const LIGHT_SQUARE: Colour = Colour(0xf8f3e7);
pub(super) const DARK_SQUARE: Colour = Colour(0xe3d8bd);
/// Hexagons take three colours.
pub(super) const THIRD_SQUARE: Colour = Colour(0xcdbf9c);
pub(super) const WALL: Colour = Colour(0x6b625b);
pub(super) const PLACED: Colour = Colour(0xf2b93b);
pub(super) const TARGET: Colour = Colour(0x1a7a48);
pub(super) const PROOF: Colour = Colour(0x1f66b8);
pub(super) const FAULT: Colour = Colour(0xc62828);
pub(super) const FIRST_COLOUR: Colour = Colour(0x27548a);
/// For the regions of a puzzle.
pub(super) const TINTS: [Colour; 12] = [
    Colour(0xc9b6e8),
    Colour(0xffd2a1),
    Colour(0xa9c9ff),
    Colour(0xbfe5ad),
    Colour(0xe4e4e4),
    Colour(0xff9e8a),
    Colour(0xecf598),
    Colour(0xc7c0ad),
    Colour(0xeab0cc),
    Colour(0xa9dbe0),
    Colour(0x86ecd9),
    Colour(0xfff0b8),
];
/// The pieces of peaceable armies, after white and black.
pub(super) const COLOURS: [Colour; 7] =
    [FAULT, PROOF, TARGET, Colour(0xe07b00), Colour(0x5b1a6e), Colour(0x00838f), Colour(0x8a8f98)];
/// For the kinds of region that repeat.
pub(super) const REPEATING: [Colour; 3] = [PROOF, Colour(0xe07b00), Colour(0x5b1a6e)];
