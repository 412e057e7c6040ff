//! A record as lines, and back.

use num_bigint::BigUint;
use num_traits::Zero;

use super::reading::Sizes;
use super::{
    Entry, Identity, PartNumber, Ranges, Reader, Reading, Record, Status, StoredCut, Subtotals,
    Writer,
};
use crate::count::methods::Method;
use crate::{Result, Size};

impl Record {
    pub fn write(&self, out: &mut Writer) {
        out.line("problem", &self.identity.words);
        out.line("fingerprint", format_args!("{:016x}", self.identity.fingerprint));
        out.line("size", &self.identity.size);
        out.optional("part", self.part);
        for (name, subtotals) in [("first", Some(&self.first)), ("second", self.second.as_ref())] {
            if let Some(subtotals) = subtotals {
                out.line("count", name);
                subtotals.write(out);
            }
        }
    }

    pub fn read(lines: &mut Reader) -> Result<Self> {
        let identity = Identity {
            words: lines.with("problem", plain)?,
            fingerprint: lines.with("fingerprint", |hex| u64::from_str_radix(hex, 16).ok())?,
            size: lines.with("size", |size| {
                let (rows, cols) = size.split_once('x')?;
                Some(Size { rows: number(rows)?, cols: number(cols)? })
            })?,
        };
        let part = lines.optional("part", |part| {
            let (index, parts) = part.split_once(" of ")?;
            PartNumber::new(index.parse().ok()?, parts.parse().ok()?).ok()
        })?;
        lines.with("count", |name| (name == "first").then_some(()))?;
        let first = Subtotals::read(lines)?;
        let second = lines.optional("count", |name| (name == "second").then_some(()))?;
        let second = second.map(|()| Subtotals::read(lines)).transpose()?;
        Ok(Self { identity, part, first, second })
    }
}

impl Subtotals {
    fn write(&self, out: &mut Writer) {
        match self.reading.sizes {
            Sizes::All => out.line("pieces", "any"),
            Sizes::Most => out.line("pieces", "most"),
            Sizes::Fewest => out.line("pieces", "fewest"),
            Sizes::Exactly(size) => out.line("pieces", format_args!("exactly {size}")),
            Sizes::Each { placed } => out.line("pieces", format_args!("each from {placed}")),
        }
        out.optional("answer modulo", self.reading.modulus.as_ref());
        self.methods.iter().for_each(|&method| out.line("method", method.keyword()));
        out.optional("planned for bytes", self.planned_for);
        self.entries.iter().for_each(|entry| entry.write(out));
    }

    fn read(lines: &mut Reader) -> Result<Self> {
        let sizes = lines.with("pieces", |sizes| match sizes.rsplit_once(' ') {
            None if sizes == "any" => Some(Sizes::All),
            None if sizes == "most" => Some(Sizes::Most),
            None if sizes == "fewest" => Some(Sizes::Fewest),
            Some(("exactly", size)) => size.parse().ok().map(Sizes::Exactly),
            Some(("each from", placed)) => placed.parse().ok().map(|placed| Sizes::Each { placed }),
            _ => None,
        })?;
        let reading = Reading { sizes, modulus: lines.optional("answer modulo", positive)? };
        let mut subtotals = Self { reading, ..Self::default() };
        while let Some(method) = lines.optional("method", Method::from_keyword)? {
            subtotals.methods.insert(method);
        }
        subtotals.planned_for = lines.optional("planned for bytes", |bytes| bytes.parse().ok())?;
        while lines.has("symmetry") {
            subtotals.entries.push(Entry::read(lines)?);
        }
        Ok(subtotals)
    }
}

impl Entry {
    fn write(&self, out: &mut Writer) {
        out.line("symmetry", format_args!("{}, times {}", self.symmetry, self.weight));
        out.line("region", format_args!("{}, power {}", self.region, self.power));
        for StoredCut { units, scheme } in &self.rounds {
            out.line("units", format_args!("{units} of {scheme}"));
        }
        out.optional("sums modulo", self.modulus.as_ref());
        out.optional("sums at most", self.ceiling.as_ref());
        self.sums.iter().for_each(|(size, sum)| out.line("sum", format_args!("{size} {sum}")));
        match &self.status {
            Status::Waiting => out.line("unfinished", "waiting"),
            Status::Running(method, done) => {
                out.line("unfinished", method.keyword());
                out.optional("done", Some(done).filter(|done| !done.is_empty()));
            }
            Status::Finished => {}
        }
    }

    fn read(lines: &mut Reader) -> Result<Self> {
        let mut entry = Self::default();
        (entry.symmetry, entry.weight) = lines.with("symmetry", |text| {
            let (name, weight) = text.rsplit_once(", times ")?;
            Some((plain(name)?, weight.parse().ok().filter(|&weight| weight > 0)?))
        })?;
        (entry.region, entry.power) = lines.with("region", |text| {
            let (name, power) = text.rsplit_once(", power ")?;
            Some((plain(name)?, power.parse::<u32>().ok()? as usize))
        })?;
        let round = |text: &str| {
            let (units, scheme) = text.split_once(" of ")?;
            Some(StoredCut { units: units.parse().ok()?, scheme: plain(scheme)? })
        };
        while let Some(round) = lines.optional("units", round)? {
            entry.rounds.push(round);
        }
        entry.modulus = lines.optional("sums modulo", positive)?;
        entry.ceiling = lines.optional("sums at most", number)?;
        let sum = |text: &str| text.split_once(' ').and_then(|(k, sum)| number(k).zip(number(sum)));
        while let Some((size, sum)) = lines.optional("sum", sum)? {
            entry.add(size, sum);
        }
        let status = lines.optional("unfinished", |word| match word {
            "waiting" => (entry == entry.blank()).then_some(Status::Waiting),
            _ if entry.rounds.is_empty() => None,
            _ => Some(Status::Running(Method::from_keyword(word)?, Ranges::default())),
        })?;
        entry.status = status.unwrap_or(Status::Finished);
        if let (Status::Running(_, done), true) = (&mut entry.status, lines.has("done")) {
            *done = lines.parsed("done")?;
        }
        Ok(entry)
    }
}

/// Text that is fit to be shown in a message.
fn plain(text: &str) -> Option<String> {
    (!text.contains(char::is_control)).then(|| text.into())
}

/// Reads by halves, since a count may have millions of digits.
fn number(digits: &str) -> Option<BigUint> {
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    if digits.len() < 1 << 14 {
        return digits.parse().ok();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    Some(number(high)? * BigUint::from(10u32).pow(low.len().try_into().ok()?) + number(low)?)
}

fn positive(digits: &str) -> Option<BigUint> {
    number(digits).filter(|number| !number.is_zero())
}
