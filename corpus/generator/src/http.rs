//! The HTTP client's settings, shared by SPARQL endpoints and web APIs.

use std::time::Duration;

use ureq::Agent;
use ureq::config::ConfigBuilder;
use ureq::typestate::AgentScope;
use url::Url;

/// An error status is an answer like any other.
pub fn config(timeout: Duration) -> ConfigBuilder<AgentScope> {
    // This fails only if it was done before.
    #[expect(deprecated, reason = "the other provider takes minutes to compile")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    Agent::config_builder()
        .http_status_as_error(false)
        .timeout_global(Some(timeout))
        .user_agent(concat!("sqlgen/", env!("CARGO_PKG_VERSION")))
}

/// `text` as a URL, if it is an HTTP one.
pub fn url(text: &str) -> Option<Url> {
    let url = Url::parse(text).ok()?;
    ["http", "https"].contains(&url.scheme()).then_some(url)
}

/// The URL without its user, password and query, any of which may be a secret.
pub fn shown(url: &Url) -> String {
    url.origin().ascii_serialization() + url.path()
}
