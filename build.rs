//! The binary embeds cases/, and Cargo would not otherwise notice a file added there.

fn main() {
    println!("cargo::rerun-if-changed=cases");
}
