//! Manifests, packs, worlds and composition, through real files.
