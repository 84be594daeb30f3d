//! Fingerprints the engine's source, so that stored results of any other engine are recomputed,
//! between releases too.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

const ENGINE_CRATES: [&str; 7] = ["ir", "lang", "resolve", "detect", "flow", "analysis", "repo"];

fn main() -> std::io::Result<()> {
    let mut hasher = DefaultHasher::new();
    // A packaged crate has no neighbours. Its version alone names its engine.
    for name in ENGINE_CRATES {
        let folder = Path::new("..").join(name).join("src");
        if folder.is_dir() {
            println!("cargo::rerun-if-changed={}", folder.display());
            hash_folder(&folder, &mut hasher)?;
        }
    }
    // The grammars are part of the engine too.
    let lock = "../../Cargo.lock";
    if let Ok(dependencies) = std::fs::read(lock) {
        println!("cargo::rerun-if-changed={lock}");
        dependencies.hash(&mut hasher);
    }
    let version = env!("CARGO_PKG_VERSION");
    println!("cargo::rustc-env=UNFACTOR_ENGINE={version}+{:016x}", hasher.finish());
    Ok(())
}

fn hash_folder(folder: &Path, hasher: &mut DefaultHasher) -> std::io::Result<()> {
    let entries = std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    paths.iter().try_for_each(|path| match path.is_dir() {
        true => hash_folder(path, hasher),
        false => std::fs::read(path).map(|bytes| bytes.hash(hasher)),
    })
}
