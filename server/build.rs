fn main() {
    // The macro that embeds them cannot tell Cargo of a new one.
    println!("cargo::rerun-if-changed=migrations");
}
