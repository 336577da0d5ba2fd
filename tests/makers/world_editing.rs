mod packs;
mod worlds;
