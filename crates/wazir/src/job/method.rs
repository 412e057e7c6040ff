//! The names of the counting methods.

use std::fmt;

/// Declares each method with its keyword in stored files, which stands for good, and its name.
macro_rules! methods {
    ($($(#[$doc:meta])* $method:ident $keyword:literal $name:literal)*) => {
        /// A way to count. One count may use several, on different regions of the board.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Method {
            $($(#[$doc])* $method,)*
        }

        impl Method {
            pub(crate) fn keyword(self) -> &'static str {
                match self { $(Self::$method => $keyword,)* }
            }

            pub(crate) fn from_keyword(keyword: &str) -> Option<Self> {
                match keyword { $($keyword => Some(Self::$method),)* _ => None }
            }
        }

        impl fmt::Display for Method {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self { $(Self::$method => $name,)* })
            }
        }
    };
}

methods! {
    /// Comparing the number of pieces with the number of squares, or with the most that fit.
    Bound "bound" "a bound on the pieces"
    /// Product formulas for rooks on a full board.
    Formula "formula" "rook formula"
    /// The recurrence for two families of nested lines, as bishops have.
    NestedLines "nested-lines" "nested lines"
    /// Inclusion and exclusion over clusters of a few pieces.
    Clusters "clusters" "cluster expansion"
    /// Powers of a strip's transfer matrix.
    MatrixPower "matrix-power" "matrix power"
    /// The linear recurrence that a strip's totals obey.
    LinearRecurrence "recurrence" "linear recurrence"
    /// The frontier sweep.
    Sweep "sweep" "frontier sweep"
    /// The sweep without a hash table, for conflicts that reach one row.
    Dense "dense" "dense sweep"
    /// Backtracking on bit masks.
    Search "search" "bit-mask search"
    /// Matching the halves of the board, for n queens on n×n.
    Halves "halves" "half-board matching"
}
