mod cells;
mod studies;
mod whole;
