//! A number of pieces that may grow with the board: `8`, `max`, `n-1`, `2n`.

use std::str::FromStr;

use num_bigint::{BigInt, BigUint};

use crate::error::quoted;
use crate::notation::parse_number;
use crate::query::Pieces;
use crate::{Board, Error, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Quantity {
    Plain(Pieces),
    /// `factor` · n + `offset`, where n is the board's shorter side.
    Linear {
        factor: BigUint,
        offset: BigInt,
    },
}

impl Quantity {
    pub fn on(&self, board: &Board) -> Pieces {
        match self {
            Self::Plain(pieces) => pieces.clone(),
            Self::Linear { factor, offset } => {
                let pieces = BigInt::from(factor * board.shortest_side()) + offset;
                // No placement has fewer than 0 pieces, and none has more than the board has squares.
                Pieces::Exactly(pieces.try_into().unwrap_or_else(|_| board.size().area() + 1u8))
            }
        }
    }

    pub fn grows(&self) -> bool {
        matches!(self, Self::Plain(Pieces::ShorterSide) | Self::Linear { .. })
    }

    /// The number on every board whose shorter side is `side`. None if it is negative.
    pub fn on_side(&self, side: u64) -> Option<BigUint> {
        match self {
            Self::Plain(_) => Some(side.into()),
            Self::Linear { factor, offset } => {
                (BigInt::from(factor * side) + offset).try_into().ok()
            }
        }
    }
}

impl FromStr for Quantity {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plain = text.trim().parse().map(Self::Plain);
        let Some((factor, offset)) = text.split_once(['n', 'N']).filter(|_| plain.is_err()) else {
            return plain;
        };
        linear(factor.trim(), offset.trim()).map_err(|error| {
            error.reworded(|_| {
                format!(
                    "{} is no number of pieces; give a number, n, 2n, n-1, max, min or each",
                    quoted(text)
                )
            })
        })
    }
}

fn linear(factor: &str, offset: &str) -> Result<Quantity> {
    let factor = match factor {
        "" => BigUint::from(1u8),
        _ => parse_number(factor.strip_suffix('*').unwrap_or(factor).trim())?,
    };
    let number = |text: &str| parse_number(text.trim()).map(BigInt::from);
    let offset = match (offset.strip_prefix('+'), offset.strip_prefix(['-', '−'])) {
        (Some(added), _) => number(added)?,
        (_, Some(taken)) => -number(taken)?,
        _ if offset.is_empty() => BigInt::ZERO,
        _ => return Err(Error::input("a sign is missing")),
    };
    Ok(Quantity::Linear { factor, offset })
}
