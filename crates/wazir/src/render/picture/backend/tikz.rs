//! A scene as TikZ, which needs no package but `tikz` and defines nothing outside the picture.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use crate::render::picture::scene::{Anchor, Outline, Point, SQUARE, Scene, Segment, Shape, Text};

/// TeX slows down on a long path.
const OUTLINES_A_PATH: usize = 16;
const POINTS_AN_EM: f64 = 9.0;
/// In points: the text block of LaTeX's `article`.
const PAGE: (f64, f64) = (340.0, 540.0);

/// Sets a character where the engine and the font encoding have it, and else its code point.
const CHARACTER: &str = r"\def\wazirchar#1#2{{\def\TextSymbolUnavailable##1{[U+#2]}%
  \ifdefined\Umathcode#1\else\ifcsname u8:\detokenize{#1}\endcsname#1\else[U+#2]\fi\fi}}";

pub(in crate::render::picture) fn tikz(scene: &Scene) -> String {
    let (width, height) = (f64::from(scene.size.0), f64::from(scene.size.1));
    let unit = (POINTS_AN_EM / f64::from(scene.em)).min(PAGE.0 / width).min(PAGE.1 / height);
    let mut writer = Writer { out: String::new(), unit };
    let _infallible = writer.picture(scene);
    writer.out
}

struct Writer {
    out: String,
    /// Points in one unit of the scene.
    unit: f64,
}

impl Writer {
    fn picture(&mut self, scene: &Scene) -> fmt::Result {
        let (out, square) = (&mut self.out, self.unit * f64::from(SQUARE));
        writeln!(out, "% Drawn by wazir. Load \\usepackage{{tikz}}, and \\input this file.")?;
        writeln!(out, "% One unit is one square, counted from the board's top left corner.")?;
        writeln!(
            out,
            "\\begin{{tikzpicture}}[x={square:.3}pt, y=-{square:.3}pt, line cap=round, line join=round, inner sep=0pt]"
        )?;
        if scene
            .texts
            .iter()
            .flat_map(|text| &text.lines)
            .any(|line| escaped(&line.1).contains("\\wazirchar"))
        {
            writeln!(out, "{CHARACTER}")?;
        }
        let paints = scene.shapes.iter().map(|shape| shape.paint);
        let painted = paints.flat_map(|paint| [paint.fill, paint.stroke.map(|stroke| stroke.0)]);
        let written = scene.texts.iter().map(|text| text.colour);
        for colour in BTreeSet::from_iter(painted.flatten().chain(written)) {
            writeln!(out, "\\definecolor{{wazir{0:06X}}}{{HTML}}{{{0:06X}}}", colour.0)?;
        }
        let far = (scene.corner.0 + scene.size.0, scene.corner.1 + scene.size.1);
        writeln!(out, "\\useasboundingbox {} rectangle {};", At(scene.corner), At(far))?;
        scene.shapes.iter().try_for_each(|shape| self.shape(shape))?;
        scene.texts.iter().try_for_each(|text| self.text(text))?;
        writeln!(self.out, "\\end{{tikzpicture}}%")
    }

    fn points(&self, length: i32) -> f64 {
        self.unit * f64::from(length)
    }

    fn shape(&mut self, shape: &Shape) -> fmt::Result {
        let fill = shape.paint.fill.map(|colour| format!("fill=wazir{:06X}", colour.0));
        let stroke = shape.paint.stroke.map(|(colour, width)| {
            format!("draw=wazir{:06X}, line width={:.2}pt", colour.0, self.points(width))
        });
        let options = Vec::from_iter(fill.into_iter().chain(stroke)).join(", ");
        for outlines in shape.outlines.chunks(OUTLINES_A_PATH) {
            write!(self.out, "\\path[{options}]")?;
            outlines.iter().try_for_each(|outline| self.outline(outline))?;
            writeln!(self.out, ";")?;
        }
        Ok(())
    }

    fn outline(&mut self, outline: &Outline) -> fmt::Result {
        match *outline {
            Outline::Rectangle { corner, size, radius } => {
                let (near, far) = (At(corner), At((corner.0 + size.0, corner.1 + size.1)));
                match self.points(radius) {
                    0.0 => write!(self.out, "\n  {near} rectangle {far}"),
                    r => write!(
                        self.out,
                        "\n  {{[rounded corners={r:.2}pt] {near} rectangle {far}}}"
                    ),
                }
            }
            Outline::Circle { centre, radius } => {
                write!(self.out, "\n  {} circle ({})", At(centre), f64::from(radius) / 100.0)
            }
            Outline::Path { start, ref steps, closed } => {
                write!(self.out, "\n  {}", At(start))?;
                steps.iter().try_for_each(|step| match *step {
                    Segment::Line(to) => write!(self.out, " -- {}", At(to)),
                    Segment::Curve([a, b, to]) => {
                        write!(self.out, " .. controls {} and {} .. {}", At(a), At(b), At(to))
                    }
                })?;
                self.out.write_str(if closed { " -- cycle" } else { "" })
            }
        }
    }

    fn text(&mut self, text: &Text) -> fmt::Result {
        let anchor = match text.anchor {
            Anchor::Start => "base west",
            Anchor::Middle => "base",
            Anchor::End => "base east",
        };
        // Computer Modern comes in few sizes, so one of them is scaled.
        let (scale, colour) = (self.points(text.size) / 10.0, text.colour.0);
        let series = if text.bold { "\\bfseries" } else { "" };
        writeln!(
            self.out,
            "\\begin{{scope}}[every node/.style={{anchor={anchor}, scale={scale:.3}, text=wazir{colour:06X}, font=\\fontsize{{10}}{{12}}\\selectfont{series}}}]"
        )?;
        for (at, line) in &text.lines {
            writeln!(self.out, "\\node at {} {{{}}};", At(*at), escaped(line))?;
        }
        writeln!(self.out, "\\end{{scope}}")
    }
}

/// A point, in squares.
struct At(Point);

impl fmt::Display for At {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", f64::from(self.0.0) / 100.0, f64::from(self.0.1) / 100.0)
    }
}

/// No character of `text` that means something to TeX reaches it.
fn escaped(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        let code = u32::from(c);
        let _infallible = match c {
            '&' | '%' | '#' => write!(out, "\\{c}"),
            // Only the typewriter face has these at their ASCII places in every encoding.
            '\\' | '{' | '}' | '$' | '^' | '_' | '~' | '<' | '>' | '|' | '"' => {
                write!(out, "\\texttt{{\\char{code}}}")
            }
            // These would form ligatures.
            '-' | '`' | '\'' => write!(out, "{{}}{c}"),
            '×' => write!(out, "$\\times$"),
            ' '..='~' => write!(out, "{c}"),
            _ => write!(out, "\\wazirchar{{{c}}}{{{code:04X}}}"),
        };
    }
    out
}
