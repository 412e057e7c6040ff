//! A scene as SVG: paths and text, with no style sheet or identifier that could clash in a page.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use crate::render::picture::scene::{Anchor, Outline, SQUARE, Scene, Segment, Shape, Text};

/// Each path holds the outlines of one patch of the board, so that a small change touches few.
const PATCH: i32 = 6 * SQUARE;
const PIXELS_AN_EM: i32 = 15;
const LEAST_PIXELS_A_SQUARE: i32 = 14;

pub(in crate::render::picture) fn svg(scene: &Scene) -> String {
    let mut out = String::new();
    let _infallible = document(&mut out, scene);
    out
}

fn document(out: &mut String, scene: &Scene) -> fmt::Result {
    let Scene { corner: (x, y), size: (width, height), board: (across, down), .. } = *scene;
    let pixels = |length: i32| {
        (length * PIXELS_AN_EM / scene.em).max(length * LEAST_PIXELS_A_SQUARE / SQUARE)
    };
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="{x} {y} {width} {height}" role="img" font-family="sans-serif" stroke-linecap="round" stroke-linejoin="round">"#,
        pixels(width),
        pixels(height)
    )?;
    if !scene.title.is_empty() {
        writeln!(out, "<title>{}</title>", escaped(&scene.title))?;
    }
    writeln!(out, "<desc>{}</desc>", escaped(&scene.description))?;
    // A page that takes clicks finds the squares by this.
    let hexagons = scene
        .hexagons
        .map(|numbers| format!(r#" data-hexagons="{}""#, numbers.map(|n| n.to_string()).join(" ")));
    let hexagons = hexagons.unwrap_or_default();
    writeln!(
        out,
        r#"<rect class="wazir-board" width="{across}" height="{down}" fill="none"{hexagons}/>"#
    )?;
    scene.shapes.iter().try_for_each(|item| shape(out, item))?;
    scene.texts.iter().try_for_each(|item| text(out, item))?;
    writeln!(out, "</svg>")
}

fn shape(out: &mut String, shape: &Shape) -> fmt::Result {
    match shape.paint.fill {
        Some(colour) => write!(out, r##"<g fill="#{:06x}""##, colour.0)?,
        None => write!(out, r#"<g fill="none""#)?,
    }
    if let Some((colour, width)) = shape.paint.stroke {
        write!(out, r##" stroke="#{:06x}" stroke-width="{width}""##, colour.0)?;
    }
    writeln!(out, ">")?;
    let mut patches = BTreeMap::<_, Vec<_>>::new();
    for item in &shape.outlines {
        let (Outline::Rectangle { corner: (x, y), .. }
        | Outline::Circle { centre: (x, y), .. }
        | Outline::Path { start: (x, y), .. }) = item;
        patches.entry((y / PATCH, x / PATCH)).or_default().push(item);
    }
    for outlines in patches.values() {
        write!(out, r#"<path d=""#)?;
        outlines.iter().try_for_each(|item| outline(out, item))?;
        writeln!(out, r#""/>"#)?;
    }
    writeln!(out, "</g>")
}

fn outline(out: &mut String, outline: &Outline) -> fmt::Result {
    match *outline {
        Outline::Rectangle { corner: (x, y), size: (w, h), radius: 0 } => {
            write!(out, "M{x} {y}h{w}v{h}h-{w}z")
        }
        Outline::Rectangle { corner: (x, y), size: (w, h), radius: r } => {
            let (x, w, h, arc) = (x + r, w - 2 * r, h - 2 * r, format!("a{r} {r} 0 0 1"));
            write!(out, "M{x} {y}h{w}{arc} {r} {r}v{h}{arc} -{r} {r}")?;
            write!(out, "h-{w}{arc} -{r} -{r}v-{h}{arc} {r} -{r}z")
        }
        Outline::Circle { centre: (x, y), radius: r } => {
            write!(out, "M{} {y}a{r} {r} 0 0 1 {1} 0a{r} {r} 0 0 1 -{1} 0z", x - r, 2 * r)
        }
        Outline::Path { start: (x, y), ref steps, closed } => {
            write!(out, "M{x} {y}")?;
            steps.iter().try_for_each(|step| match *step {
                Segment::Line((x, y)) => write!(out, "L{x} {y}"),
                Segment::Curve([(a, b), (c, d), (x, y)]) => write!(out, "C{a} {b} {c} {d} {x} {y}"),
            })?;
            out.write_str(if closed { "z" } else { "" })
        }
    }
}

fn text(out: &mut String, text: &Text) -> fmt::Result {
    let anchor = match text.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    let (size, colour) = (text.size, text.colour.0);
    let weight = if text.bold { r#" font-weight="bold""# } else { "" };
    writeln!(
        out,
        r##"<g font-size="{size}" fill="#{colour:06x}" text-anchor="{anchor}"{weight}>"##
    )?;
    for ((x, y), line) in &text.lines {
        writeln!(out, r#"<text x="{x}" y="{y}">{}</text>"#, escaped(line))?;
    }
    writeln!(out, "</g>")
}

/// For the content of an element; no text goes into an attribute.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
