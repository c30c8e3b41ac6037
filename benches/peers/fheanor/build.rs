fn main() {
    // HEXL calls this library, and its wrapper links HEXL alone.
    println!("cargo::rustc-link-arg=-lcpu_features");
}
