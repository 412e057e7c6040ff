mod boards;
mod fixed;
mod frames;
mod squares;
