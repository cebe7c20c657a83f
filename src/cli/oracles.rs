//! The oracle that the arguments ask for, and the folder that it needs.

use std::path::{self, PathBuf};
use std::{env, io};

use sql_reducer::oracle::{Crash, Diff, ErrorMessage, Furnishings, Oracle, Sandbox, Script};

use super::args::Args;
use super::twofold::Twofold;

/// The folders whose files the oracle may need, in the order to try them; `None` for no files.
pub fn homes(args: &Args) -> Vec<Option<PathBuf>> {
    let mut engines = args.crash.iter().chain(&args.engine).chain(&args.diff);
    let mut homes = Vec::new();
    // Without its database an engine would make an empty one, and might fail in another way.
    if !engines.any(|engine| engine.names_local_files()) {
        homes.push(None);
    }
    let script = args
        .test
        .as_ref()
        .and_then(|test| path::absolute(test).ok());
    let beside_script = script.and_then(|script| script.parent()?.canonicalize().ok());
    homes.extend(
        env::current_dir()
            .into_iter()
            .chain(beside_script)
            .map(Some),
    );
    homes.dedup();
    homes
}

pub fn build<'a>(args: &'a Args, home: Option<&PathBuf>) -> io::Result<Box<dyn Oracle + 'a>> {
    let build = |furnishings| among(furnishings, args);
    match home {
        Some(home) => build(Furnishings::from_folder(home)),
        None => Ok(Box::new(Twofold::new(Box::new(build))?)),
    }
}

fn among(furnishings: Furnishings, args: &Args) -> io::Result<Box<dyn Oracle>> {
    let sandbox = Sandbox::new(furnishings).map_err(|error| {
        io::Error::other(format!(
            "cannot make a scratch folder; check TMPDIR: {error}"
        ))
    })?;
    let error = args.error.as_ref().zip(args.engine.as_ref());
    Ok(match (&args.test, &args.crash, error, &args.diff[..]) {
        (Some(test), ..) => Box::new(Script::new(test, sandbox)?),
        (_, Some(engine), ..) => Box::new(Crash::new(engine.clone(), sandbox)),
        (_, _, Some((text, engine)), _) => {
            Box::new(ErrorMessage::new(text, engine.clone(), sandbox))
        }
        (.., [old, new]) => Box::new(Diff::new(old.clone(), new.clone(), sandbox)),
        _ => unreachable!("the parser requires an oracle"),
    })
}
