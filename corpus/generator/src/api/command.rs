//! The command line of `sqlgen api`.

use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use fastrand::Rng;
use ureq::http::Method;

use super::client::Client;
use super::description;
use super::explorer::Explorer;
use super::report::Report;
use crate::values::KnowledgeOptions;

/// Call a web API with realistic values, and learn which ones it accepts
#[derive(clap::Args)]
pub struct Options {
    /// An OpenAPI description in JSON or YAML: a file, or a URL
    #[arg(value_name = "OPENAPI")]
    description: String,
    /// Where the API is; nothing else is called
    #[arg(long, value_name = "BASE")]
    url: String,
    /// How many calls to make to each operation
    #[arg(short = 'n', long, value_name = "N", default_value = "100")]
    calls: NonZero<usize>,
    /// The methods whose operations are called; any but GET may change the server's data
    #[arg(long, value_name = "METHOD,..", value_delimiter = ',', default_value = "GET", ignore_case = true,
          value_parser = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"])]
    methods: Vec<String>,
    /// Only the operations whose path holds this text; may be repeated
    #[arg(long, value_name = "TEXT")]
    only: Vec<String>,
    /// A header for every call, as in 'Authorization: Bearer ..'; it is never printed
    #[arg(short = 'H', long, value_name = "NAME: VALUE")]
    header: Vec<String>,
    /// The most calls a second
    #[arg(long, value_name = "N", default_value_t = 10.0)]
    rate: f64,
    /// Where to write each parameter's accepted and refused values and its pattern, as JSON
    #[arg(short, long, value_name = "FILE", default_value = "api-values.json")]
    output: PathBuf,
    /// Where the values come from
    #[arg(long, value_enum, default_value_t = Strategy::Learning)]
    strategy: Strategy,
    /// The same seed and the same answers give the same calls
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    knowledge: KnowledgeOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Strategy {
    /// Random values of each parameter's type
    Random,
    /// The knowledge base's best match
    Knowledge,
    /// The knowledge base, and what the answers teach
    Learning,
}

impl Options {
    /// Prints a line for each operation to `out`.
    pub fn run(&self, out: &mut impl Write) -> Result<()> {
        let mut client = Client::new(&self.url, &self.header, self.rate, self.knowledge.timeout)?;
        let methods = self
            .methods
            .iter()
            .map(|method| method.to_uppercase().parse());
        let methods = methods.collect::<Result<Vec<Method>, _>>()?;
        let mut operations = description::read(&self.description, &client, &methods)?;
        operations.retain(|operation| {
            self.only.is_empty() || self.only.iter().any(|text| operation.path.contains(text))
        });
        ensure!(
            !operations.is_empty(),
            "the description has no operation that --methods and --only allow"
        );
        let mut report = Report::new(&self.output)?;
        let mut knowledge = (self.strategy != Strategy::Random)
            .then(|| self.knowledge.open())
            .transpose()?;
        let mut matched = knowledge.is_none();
        let mut rng = Rng::with_seed(self.seed);
        for mut operation in operations {
            operation
                .parameters
                .retain(|parameter| !client.supplies(parameter));
            let learns = self.strategy == Strategy::Learning;
            let mut explorer = Explorer::new(&operation, knowledge.as_mut(), learns, rng.fork())?;
            matched |= explorer.source.has_matches();
            let outcome = explorer.run(&mut client, self.calls.get());
            // What was learnt is kept even if the server has gone.
            report.add(&explorer, out)?;
            outcome?;
        }
        report.finish(out)?;
        if !matched {
            eprintln!(
                "sqlgen: no parameter matches the knowledge base, so each had values of its type"
            );
        }
        Ok(())
    }
}
