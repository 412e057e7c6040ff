mod boards;
mod fixed;
mod frames;
mod overlays;
mod squares;
