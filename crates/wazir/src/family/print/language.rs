//! The languages that a formula is written in.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    Text,
    Oeis,
    Latex,
    Python,
    Pari,
    Mathematica,
    Sympy,
}

impl Language {
    /// The value where there is no placement.
    pub fn none(self) -> &'static str {
        match self {
            Self::Text | Self::Oeis => "none",
            Self::Latex => "\\text{none}",
            Self::Python | Self::Mathematica => "None",
            Self::Pari => "\"none\"",
            Self::Sympy => "nan",
        }
    }

    /// The formula at some arguments, as in `a(m, n)`.
    pub fn call(self, arguments: &str) -> String {
        if self == Self::Mathematica {
            format!("a[{arguments}]")
        } else {
            format!("a({arguments})")
        }
    }
}

/// The items, split by commas.
pub(super) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
