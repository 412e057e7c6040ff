//! What surrounds the board: the title above, the legend and the caption below, and the paper.

use super::Canvas;
use super::palette::{INK, PAPER};
use crate::render::picture::Layers;
use crate::render::picture::scene::{Anchor, Outline, Paint, Scene, Text};

/// In ems: the least room for words, however narrow the board is.
const LEAST_WIDTH: i32 = 29;

impl Canvas<'_> {
    pub(super) fn framed(mut self, layers: Layers) -> Scene {
        let Scene { board, em, .. } = self.scene;
        let width = (board.0 + 5 * em).max(LEAST_WIDTH * em);
        let (middle, room) = (board.0 / 2, width - 2 * em);

        let mut title = Text { bold: true, ..Text::new(em * 13 / 10, INK, Anchor::Middle) };
        let lines = wrapped(&self.scene.title, title.size * 9 / 8, room);
        let leading = title.size * 13 / 10;
        let top =
            -5 * em / 2 - leading * lines.len() as i32 - if lines.is_empty() { 0 } else { em / 2 };
        for (index, line) in (1..).zip(lines) {
            title.lines.push(((middle, top + em / 3 + leading * index), line));
        }
        self.scene.write(title);

        // The layers of a box have their names below them.
        let names = if self.diagram.board.is_flat() { 0 } else { em };
        let mut y = self.set_legend(board.1 + em / 2 + names, room) + em / 4;
        let mut caption = Text::new(em, INK, Anchor::Middle);
        for line in self.diagram.captions.shown(layers).flat_map(|text| wrapped(text, em, room)) {
            y += em * 7 / 5;
            caption.lines.push(((middle, y), line));
        }
        self.scene.write(caption);

        let (corner, size) = ((middle - width / 2, top), (width, y + em - top));
        if layers.board {
            let paper = Outline::Rectangle { corner, size, radius: em / 2 };
            self.scene.shapes.insert(0, Paint::fill(PAPER).on([paper]));
        }
        Scene { corner, size, ..self.scene }
    }

    /// Sets the legend in centred rows below `y`, and returns where it ends.
    fn set_legend(&mut self, mut y: i32, room: i32) -> i32 {
        let em = self.scene.em;
        let (size, key, gap) = (em * 9 / 10, 2 * em, em);
        let width = |meaning: &str| key + measure(meaning, size) + gap;
        let (mut text, mut rest) = (Text::new(size, INK, Anchor::Start), &self.legend[..]);
        while !rest.is_empty() {
            let total =
                |count: usize| rest[..count].iter().map(|key| width(&key.1)).sum::<i32>() - gap;
            let count = (2..=rest.len()).take_while(|&count| total(count) <= room).count() + 1;
            let mut x = (self.scene.board.0 - total(count)) / 2;
            y += 9 * em / 5;
            for (mark, meaning) in &rest[..count] {
                let middle = y - 3 * em / 5;
                mark.stamp(&mut self.scene, &[(x + key * 2 / 5, middle)], em * 3 / 2);
                text.beside((x + key, middle), meaning);
                x += width(meaning);
            }
            rest = &rest[count..];
        }
        self.scene.write(text);
        y
    }
}

/// The reader's font is unknown, so this is the width in a wide one.
fn measure(text: &str, size: i32) -> i32 {
    let percent = |c: char| match c {
        ' ' | 'i' | 'j' | 'l' | '.' | ',' | ':' | ';' | '\'' => 31,
        'f' | 'r' | 't' | '(' | ')' | '-' => 40,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 97,
        'a'..='z' | '0'..='9' => 61,
        '\u{1100}'.. => 110,
        _ => 78,
    };
    text.chars().map(percent).sum::<i32>() * size / 100
}

/// Lines that fit `room`, as few as can be and about equally long.
fn wrapped(text: &str, size: i32, room: i32) -> Vec<String> {
    let mut lines = filled(text, size, room);
    let longest_word = text.split(' ').map(|word| measure(word, size)).max().unwrap_or(0);
    for narrower in (1..).map(|steps| room - steps * size).take_while(|&room| room > longest_word) {
        let evener = filled(text, size, narrower);
        if lines.len() < 2 || evener.len() > lines.len() {
            break;
        }
        lines = evener;
    }
    lines
}

fn filled(text: &str, size: i32, room: i32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if measure(&format!("{line} {word}"), size) <= room => {
                *line += &format!(" {word}")
            }
            _ => {
                let mut line = String::new();
                for c in word.chars() {
                    if measure(&format!("{line}{c}"), size) > room {
                        lines.push(std::mem::take(&mut line));
                    }
                    line.push(c);
                }
                lines.push(line);
            }
        }
    }
    lines
}
