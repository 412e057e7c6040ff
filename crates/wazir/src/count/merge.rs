//! Adding up parts. It needs no plan and no method: the parts say how.

use std::collections::BTreeMap;

use super::answer::{Count, Verification};
use super::part::Part;
use super::record::{Entry, Ranges, Subtotals};
use crate::{Budget, Error, ErrorKind, Result};

/// The count of which these are all the parts, in any order. A part may be repeated.
///
/// Fails with [`ErrorKind::Input`] if some are missing, or of another question or split. Fails
/// with [`ErrorKind::Check`] if a repeated part differs, or all hold a second count that does.
pub fn merge(parts: &[Part]) -> Result<Count> {
    Ok(Set::new(parts)?.counts()?.0)
}

/// How the count that [`merge`] gives was confirmed; `None` if no part holds a second count.
/// Fails as that does, and with [`ErrorKind::Input`] if only some parts hold one.
pub fn verify_merged(parts: &[Part]) -> Result<Option<Verification>> {
    let set = Set::new(parts)?;
    let lacking = set.lacking(&set.second);
    if set.second.is_empty() {
        return Ok(None);
    }
    if !lacking.is_empty() {
        return Err(Error::input(format!("{} no second count", subject(&lacking, "has", "have"))));
    }
    Ok(set.counts()?.1)
}

/// For each index, a part and the subtotals of one of its counts.
type ByIndex<'a> = BTreeMap<u64, (&'a Part, &'a Subtotals)>;

/// Parts of one count, with none missing.
struct Set<'a> {
    parts: u64,
    first: ByIndex<'a>,
    second: ByIndex<'a>,
}

impl<'a> Set<'a> {
    fn new(parts: &'a [Part]) -> Result<Self> {
        let model = parts.first().ok_or_else(|| Error::input("there are no parts to merge"))?;
        parts.iter().try_for_each(|part| check_kinship(model, part))?;
        let set = Self {
            parts: model.parts(),
            first: gather(parts.iter().map(|part| (part, &part.record.first)))?,
            second: gather(parts.iter().filter_map(|p| Some((p, p.record.second.as_ref()?))))?,
        };
        let missing = set.lacking(&set.first);
        if missing.is_empty() {
            return Ok(set);
        }
        let (subject, words) = (subject(&missing, "is", "are"), &model.record.identity.words);
        Err(Error::input(format!("{subject} missing, of the {} parts of {words}", set.parts)))
    }

    fn lacking(&self, counts: &ByIndex) -> Ranges {
        let mut present = Ranges::default();
        counts.keys().for_each(|&index| _ = present.insert(index));
        present.missing(self.parts)
    }

    fn counts(&self) -> Result<(Count, Option<Verification>)> {
        let count = sum(&self.first)?;
        if !self.lacking(&self.second).is_empty() {
            return Ok((count, None));
        }
        let how = count.confirmed_by(&sum(&self.second)?)?;
        Ok((count, Some(how)))
    }
}

/// "part 3 is", "parts 3, 7-9 are".
fn subject(indices: &Ranges, one: &str, many: &str) -> String {
    match indices.len() {
        1 => format!("part {indices} {one}"),
        _ => format!("parts {indices} {many}"),
    }
}

fn check_kinship(model: &Part, part: &Part) -> Result<()> {
    let (ours, theirs) = (&model.record.identity, &part.record.identity);
    let (what, contrast) = match () {
        () if ours.fingerprint != theirs.fingerprint => ("problems", ours.contrast(theirs)),
        () if model.parts() != part.parts() => ("splits", ""),
        () => return Ok(()),
    };
    let [first, second] = [model, part].map(|part| part.located(part.record.title()));
    Err(Error::input(format!("these are of different {what}: {first}, and {second}{contrast}")))
}

/// The subtotals of one part for each index. All must be cut alike, and those of one index must agree.
fn gather<'a>(counts: impl Iterator<Item = (&'a Part, &'a Subtotals)>) -> Result<ByIndex<'a>> {
    // A part that has found the most or fewest pieces skips later rounds, so the longest leads.
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|(part, _)| part.index());
    let Some(&(_, layout)) = counts.first() else { return Ok(ByIndex::new()) };
    let mut longest = vec![counts[0]; layout.entries.len()];
    let name = |part: &Part| part.located(format_args!("part {}", part.index()));
    let cut_apart = |a: &Part, b: &Part| {
        let (a, b) = (name(a), name(b));
        Error::input(format!(
            "{a} and {b} cut the count in different ways; count all parts with one version of wazir"
        ))
    };
    let mut gathered = ByIndex::new();
    for &(part, subtotals) in &counts {
        if !subtotals.has_layout_of(layout) {
            return Err(cut_apart(counts[0].0, part));
        }
        for (index, (entry, leader)) in subtotals.entries.iter().zip(&mut longest).enumerate() {
            let leading = &leader.1.entries[index];
            if !are_cut_alike(entry, leading, layout.reading.is_extreme()) {
                return Err(cut_apart(leader.0, part));
            }
            if entry.rounds.len() > leading.rounds.len() {
                *leader = (part, subtotals);
            }
        }
        let (earlier, known) = *gathered.entry(part.index()).or_insert((part, subtotals));
        if known.entries != subtotals.entries {
            let (a, b) = (name(earlier), name(part));
            let message = format!("{a} and {b} differ, so one is wrong; count that part again");
            return Err(Error::new(ErrorKind::Check, message));
        }
    }
    Ok(gathered)
}

fn are_cut_alike(a: &Entry, b: &Entry, may_end_early: bool) -> bool {
    (&a.modulus, &a.ceiling) == (&b.modulus, &b.ceiling)
        && a.rounds.iter().zip(&b.rounds).all(|(a, b)| a == b)
        && (may_end_early || a.rounds.len() == b.rounds.len())
}

fn sum(counts: &ByIndex) -> Result<Count> {
    let mut counts = counts.values().map(|&(_, subtotals)| subtotals);
    let mut whole = counts.next().cloned().unwrap_or_default();
    for subtotals in counts {
        whole.methods.extend(&subtotals.methods);
        for (entry, more) in whole.entries.iter_mut().zip(&subtotals.entries) {
            more.sums.iter().for_each(|(size, sum)| entry.add(size.clone(), sum.clone()));
        }
    }
    whole.count(&Budget::default().with_threads(1))
}
