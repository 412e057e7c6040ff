//! A closed form as rules with their exceptions: in sentences, and as a chain of cases.

use num_bigint::BigInt;

use super::condition::Condition;
use super::expression::Expression;
use super::language::{Language, listed};
use super::simplest::{Case, cases};
use crate::algebra::Letter;
use crate::family::formula::Half;

/// An exception comes before the rule of a narrow board, and that before a main rule.
pub(super) struct Outline {
    has_m: bool,
    /// Whether a(m, n) = a(n, m), and only the boards with m ≤ n are told.
    is_mirrored: bool,
    /// The main rules have no exception once each letter is this large.
    start: u64,
    main: Vec<(Condition, Vec<Case>)>,
    /// For a value of one letter, where the other is no less.
    narrow: Vec<(Letter, u64, Vec<Case>)>,
    exceptions: Vec<([u64; 2], Option<BigInt>)>,
}

impl Outline {
    /// The rules of `half`, which has the boards with m ≤ n.
    fn of(half: &Half, has_m: bool) -> Self {
        Self {
            has_m,
            is_mirrored: false,
            start: if has_m { half.least_width() } else { half.regularity().start },
            main: vec![(Condition::ALWAYS, cases(&half.main))],
            narrow: half.narrow.iter().map(|(&m, rule)| (Letter::M, m, cases(rule))).collect(),
            exceptions: half.exceptions.clone().into_iter().collect(),
        }
    }

    pub fn in_n(half: &Half) -> Self {
        Self::of(half, false)
    }

    pub fn in_both([low, tall]: &[Half; 2], may_mirror: bool) -> Self {
        let (mut outline, tall_main) = (Self::of(low, true), tall.main.transposed());
        outline.start = outline.start.max(tall.least_width());
        if low.main != tall_main {
            outline.main[0].0 = Condition::Shorter(Letter::M);
        }
        if may_mirror && low == tall {
            outline.is_mirrored = low.main != tall_main || outline.start > 0;
            return outline;
        }
        if low.main != tall_main {
            outline.main.push((Condition::Longer(Letter::M), cases(&tall_main)));
        }
        let narrow = tall.narrow.iter().map(|(&n, rule)| (Letter::N, n, cases(&rule.transposed())));
        outline.narrow.extend(narrow);
        let exceptions = tall.exceptions.iter().filter(|([n, m], _)| n < m);
        outline.exceptions.extend(exceptions.map(|(&[n, m], value)| ([m, n], value.clone())));
        outline
    }

    pub fn arguments(&self) -> &'static str {
        if self.has_m { "m, n" } else { "n" }
    }

    /// Conditions and values, of which the first that applies is right. The last always applies.
    pub fn chain(&self, language: Language) -> Vec<(Condition, String)> {
        let mut chain = Vec::new();
        if self.is_mirrored {
            chain.push((Condition::Longer(Letter::M), language.call("n, m")));
        }
        for ([m, n], value) in &self.exceptions {
            let rows = if self.has_m { Condition::Is(Letter::M, *m) } else { Condition::ALWAYS };
            let value = value.clone().map(Expression::number);
            chain.push((rows.and(Condition::Is(Letter::N, *n)), written(&value, language)));
        }
        let narrow = self.narrow.iter().map(|(letter, side, cases)| {
            let shorter = match letter {
                Letter::M if self.is_mirrored => Condition::ALWAYS,
                Letter::M => Condition::Shorter(Letter::M),
                Letter::N => Condition::Longer(Letter::M),
            };
            (Condition::Is(*letter, *side).and(shorter), cases)
        });
        let main = self.main.iter().enumerate().map(|(index, (half, cases))| {
            (if index + 1 == self.main.len() { Condition::ALWAYS } else { half.clone() }, cases)
        });
        for (boards, cases) in narrow.chain(main) {
            for (index, (residues, value)) in cases.iter().enumerate() {
                let own =
                    if index + 1 == cases.len() { Condition::ALWAYS } else { residues.clone() };
                chain.push((boards.clone().and(own), written(value, language)));
            }
        }
        chain
    }

    /// The rules in words, a line each. `lead` goes before each expression of a main rule.
    pub fn sentences(&self, lead: &str, language: Language) -> Vec<String> {
        let mut lines = Vec::new();
        for (half, cases) in &self.main {
            let alternatives = alternatives(cases, language).into_iter();
            let half = match half.written(language) {
                everywhere if everywhere.is_empty() => everywhere,
                half => format!("where {half}: "),
            };
            lines.extend(alternatives.map(|case| format!("{half}{lead}{case}")));
        }
        let exceptions = listed(self.exceptions.iter().map(|([m, n], value)| {
            let at = if self.has_m { format!("{m}, {n}") } else { n.to_string() };
            format!("a({at}) = {}", written(&value.clone().map(Expression::number), language))
        }));
        if self.start > 0 {
            let below = match self.exceptions.len() as u64 {
                _ if self.has_m => "and on narrower boards except:".into(),
                all if all == self.start => format!("with {exceptions}"),
                _ => format!("and for smaller n except {exceptions}"),
            };
            let range = format!("for {} >= {}, {below}", self.arguments(), self.start);
            match &mut lines[..] {
                [only] => *only += &format!(" {range}"),
                _ => lines.push(format!("This holds {range}")),
            }
        }
        for (letter, side, cases) in &self.narrow {
            let (at, range) = match letter {
                Letter::M => (format!("{side}, n"), format!("n >= {side}")),
                Letter::N => (format!("m, {side}"), format!("m > {side}")),
            };
            lines
                .push(format!("a({at}) for {range}: {}", alternatives(cases, language).join("; ")));
        }
        if self.has_m && !exceptions.is_empty() {
            lines.push(format!("{}{exceptions}", if self.narrow.is_empty() { "" } else { "but " }));
        }
        lines.extend(self.is_mirrored.then(|| "a(m, n) = a(n, m)".into()));
        lines
    }
}

fn written(value: &Option<Expression>, language: Language) -> String {
    value.as_ref().map_or(language.none().into(), |value| value.written(language))
}

/// Each case in words. A long last condition is left out.
fn alternatives(cases: &[Case], language: Language) -> Vec<String> {
    let sentence = |(index, (condition, value)): (usize, &Case)| {
        let (value, condition) = (written(value, language), condition.written(language));
        match condition.len() {
            0 => value,
            24.. if index + 1 == cases.len() => format!("{value} otherwise"),
            _ => format!("{value} if {condition}"),
        }
    };
    cases.iter().enumerate().map(sentence).collect()
}
