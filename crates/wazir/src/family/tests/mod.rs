mod counts;
mod formulas;
mod published;
mod terms;
