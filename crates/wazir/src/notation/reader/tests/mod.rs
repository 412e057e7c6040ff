mod boards;
mod frames;
mod squares;
