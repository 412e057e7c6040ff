//! Lists in brackets, as JSON, Python, NumPy, Mathematica and Essence write them.
//!
//! Items are found one at a time, since a tree of a large board would take 30 times its memory.

use std::borrow::Cow;

pub const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const MOST_DEPTH: usize = 12;

/// Where a list opens in `line`: at its start, or after `name =`, `name:` or `array(`.
pub fn opening(line: &str) -> Option<usize> {
    let from = |start: usize| {
        let at = start + line[start..].find(OPENERS)?;
        let before = line[..at].trim_end();
        if line[at..].starts_with("([") && before.ends_with(char::is_alphabetic) {
            return Some(at + 1);
        }
        (before.is_empty() || before.ends_with(['=', ':']) || before.ends_with(" be")).then_some(at)
    };
    from(0).or_else(|| from(line.find('=')?))
}

/// The length of the list that opens `text`, if its brackets and quotes all close.
pub fn closing(text: &str) -> Option<usize> {
    let (mut open, mut at) = (Vec::new(), 0);
    while let Some(&byte) = text.as_bytes().get(at) {
        match byte {
            b'"' | b'\'' => at += quoted_length(&text[at..])? - 1,
            b'[' | b'{' | b'(' if open.len() == MOST_DEPTH => return None,
            b'[' => open.push(b']'),
            b'{' => open.push(b'}'),
            b'(' => open.push(b')'),
            b']' | b'}' | b')' => _ = open.pop().filter(|&expected| expected == byte)?,
            _ => {}
        }
        at += 1;
        if open.is_empty() {
            return Some(at);
        }
    }
    None
}

/// The length of the string that opens `text`, with its quotes.
fn quoted_length(text: &str) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 1);
    loop {
        match *bytes.get(at)? {
            b'\n' => return None,
            b'\\' => at += 2,
            byte if byte == bytes[0] => return Some(at + 1),
            _ => at += 1,
        }
    }
}

#[derive(Clone)]
pub enum Item<'a> {
    List(Items<'a>),
    /// A string, without its quotes.
    Text(Cow<'a, str>),
    Word(&'a str),
}

impl Item<'_> {
    /// The text of a string or a word.
    pub fn atom(&self) -> Option<&str> {
        match self {
            Self::List(_) => None,
            Self::Text(text) => Some(text),
            Self::Word(word) => Some(word),
        }
    }
}

/// The items of a list, each with the number of its line.
#[derive(Clone, Copy)]
pub struct Items<'a> {
    pub text: &'a str,
    pub line: u32,
}

impl<'a> Items<'a> {
    pub fn iter(self) -> impl Iterator<Item = (u32, Item<'a>)> + Clone {
        let mut rest = self;
        std::iter::from_fn(move || rest.take_item())
    }

    pub fn first(self) -> Option<Item<'a>> {
        self.iter().next().map(|(_, item)| item)
    }

    /// Whether the items are keys and values in turn.
    pub fn is_object(mut self) -> bool {
        let has_key = self.take_item().is_some_and(|(_, key)| key.atom().is_some());
        has_key && self.text.trim_start().starts_with(':')
    }

    /// An object's keys, in small letters, and their values.
    pub fn members(self) -> impl Iterator<Item = (String, Item<'a>)> {
        let mut items = self.iter().map(|(_, item)| item);
        std::iter::from_fn(move || Some((items.next()?.atom()?.to_lowercase(), items.next()?)))
    }

    /// The value of the first member whose key is one of `keys`.
    pub fn member(self, keys: &[&str]) -> Option<Item<'a>> {
        self.members().find(|(key, _)| keys.contains(&key.as_str())).map(|(_, value)| value)
    }

    fn take_item(&mut self) -> Option<(u32, Item<'a>)> {
        let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | ':');
        self.advance(self.text.find(|c| !is_separator(c))?);
        let (line, text) = (self.line, self.text);
        if text.starts_with(OPENERS)
            && let Some(length) = closing(text)
        {
            let inner = &self.advance(length)[1..length - 1];
            return Some((line, Item::List(Items { text: inner, line })));
        }
        if text.starts_with(['"', '\''])
            && let Some(length) = quoted_length(text)
        {
            let quoted = self.advance(length);
            let unescaped = quoted.contains('\\').then(|| serde_json::from_str(quoted).ok());
            let inner = unescaped.flatten().map_or(quoted[1..length - 1].into(), Cow::Owned);
            return Some((line, Item::Text(inner)));
        }
        // What never closes is one word, so that no text is searched twice.
        let is_unclosed = text.starts_with(OPENERS) || text.starts_with(['"', '\'']);
        let ends = |c: char| is_separator(c) || OPENERS.contains(&c) || CLOSERS.contains(&c);
        let length = text.find(ends).filter(|&length| length > 0 && !is_unclosed);
        Some((line, Item::Word(self.advance(length.unwrap_or(text.len())))))
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let (passed, rest) = self.text.split_at(length);
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count() as u32;
        self.text = rest;
        passed
    }
}
