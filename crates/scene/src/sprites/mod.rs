//! Sprite sheets and tile maps, made of ordinary elements so that they draw, collide, save and roll back as any do.

mod sheet;
mod tiles;

pub use sheet::SpriteSheet;
pub use tiles::TileSet;
