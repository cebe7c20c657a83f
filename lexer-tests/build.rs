fn main() {
    let sqlite = std::env::var("DEP_SQLITE3_INCLUDE").expect("libsqlite3-sys is bundled");
    let mut build = cc::Build::new();
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        // The level that SQLite's own makefile uses.
        build.opt_level(2);
    }
    build
        .file("src/shim.c")
        .include(sqlite)
        .debug(false)
        .warnings(false)
        .compile("shim");
    println!("cargo::rerun-if-changed=src/shim.c");
}
