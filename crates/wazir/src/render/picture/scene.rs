//! A drawing as outlines and text, which is all that a back end needs to know.
//!
//! Lengths are hundredths of a square. The board's top left corner is (0, 0), and y points down.

pub(super) const SQUARE: i32 = 100;

pub(super) type Point = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Colour(pub u32);

/// One connected outline.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Outline {
    Rectangle { corner: Point, size: Point, radius: i32 },
    Circle { centre: Point, radius: i32 },
    Path { start: Point, steps: Vec<Segment>, closed: bool },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Segment {
    Line(Point),
    /// Two control points, and the end.
    Curve([Point; 3]),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Paint {
    pub fill: Option<Colour>,
    /// A colour and a width. Ends and joins are round.
    pub stroke: Option<(Colour, i32)>,
}

/// Outlines that are painted alike.
#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub paint: Paint,
    pub outlines: Vec<Outline>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// Lines of text in one style, each at a point of its baseline.
#[derive(Clone, Debug)]
pub(super) struct Text {
    pub size: i32,
    pub colour: Colour,
    pub anchor: Anchor,
    pub bold: bool,
    pub lines: Vec<(Point, String)>,
}

#[derive(Debug, Default)]
pub(super) struct Scene {
    pub corner: Point,
    pub size: Point,
    /// The size of the board itself.
    pub board: Point,
    /// For hexagons: the rows, the columns, the first centre, and the step to the next row.
    pub hexagons: Option<[i32; 6]>,
    /// The size of ordinary text, from which a back end takes its scale.
    pub em: i32,
    pub title: String,
    pub description: String,
    /// From the bottom up. Text lies over them all.
    pub shapes: Vec<Shape>,
    pub texts: Vec<Text>,
}

impl Outline {
    pub fn lines(points: &[Point], closed: bool) -> Self {
        let steps = points[1..].iter().copied().map(Segment::Line).collect();
        Self::Path { start: points[0], steps, closed }
    }

    /// Scaled about the origin by `percent`, then moved by `(x, y)`.
    pub fn placed(&self, (x, y): Point, percent: i32) -> Self {
        let scale = |length: i32| length * percent / 100;
        let at = |point: Point| (x + scale(point.0), y + scale(point.1));
        match *self {
            Self::Rectangle { corner, size, radius } => Self::Rectangle {
                corner: at(corner),
                size: (scale(size.0), scale(size.1)),
                radius: scale(radius),
            },
            Self::Circle { centre, radius } => {
                Self::Circle { centre: at(centre), radius: scale(radius) }
            }
            Self::Path { start, ref steps, closed } => {
                let step = |step: &Segment| match *step {
                    Segment::Line(to) => Segment::Line(at(to)),
                    Segment::Curve(points) => Segment::Curve(points.map(at)),
                };
                Self::Path { start: at(start), steps: steps.iter().map(step).collect(), closed }
            }
        }
    }
}

impl Paint {
    pub const fn fill(colour: Colour) -> Self {
        Self { fill: Some(colour), stroke: None }
    }

    pub const fn stroke(colour: Colour, width: i32) -> Self {
        Self { fill: None, stroke: Some((colour, width)) }
    }

    pub const fn edged(self, colour: Colour, width: i32) -> Self {
        Self { stroke: Some((colour, width)), ..self }
    }

    pub fn on(self, outlines: impl IntoIterator<Item = Outline>) -> Shape {
        Shape { paint: self, outlines: outlines.into_iter().collect() }
    }
}

impl Text {
    pub fn new(size: i32, colour: Colour, anchor: Anchor) -> Self {
        Self { size, colour, anchor, bold: false, lines: Vec::new() }
    }

    /// Adds a line whose digits and capitals are centred on the height of `(x, y)`.
    pub fn beside(&mut self, (x, y): Point, line: impl ToString) {
        self.lines.push(((x, y + self.size * 36 / 100), line.to_string()));
    }
}

impl Scene {
    pub fn paint(&mut self, shape: Shape) {
        if !shape.outlines.is_empty() {
            self.shapes.push(shape);
        }
    }

    pub fn write(&mut self, text: Text) {
        if !text.lines.is_empty() {
            self.texts.push(text);
        }
    }
}
