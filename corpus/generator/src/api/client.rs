//! Sends calls to the base URL and nowhere else, at a limited rate.

use std::io::Read;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, anyhow, bail, ensure};
use ureq::Agent;
use ureq::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use ureq::http::{Method, Request, Response, StatusCode};
use url::Url;

use super::parameter::{Location, Parameter};
use crate::http;

const MOST_REDIRECTS: usize = 5;
/// A server that asks for a longer wait, or that many waits in a row, is left alone.
const LONGEST_WAIT: Duration = Duration::from_secs(300);
const MOST_WAITS: u32 = 8;
/// A server that fails to answer so many calls in a row is taken to be down.
const MOST_SILENCES: usize = 3;
const LONGEST_BODY: u64 = 1 << 20;
const LONGEST_DESCRIPTION: u64 = 100 << 20;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Call {
    pub method: Method,
    /// The path below the base, not yet encoded.
    pub segments: Vec<String>,
    pub query: Vec<(String, String)>,
    pub headers: Vec<(String, String)>,
    pub body: String,
}

pub struct Answer {
    pub status: StatusCode,
    pub body: String,
}

pub struct Client {
    agent: Agent,
    base: Url,
    credentials: HeaderMap,
    interval: Duration,
    next_call: Instant,
    /// Calls in a row without an answer; `None` until the first answer.
    silences: Option<usize>,
}

impl Client {
    /// No message repeats `base` or a header, since either may hold a secret.
    pub fn new(base: &str, headers: &[String], rate: f64, timeout: Duration) -> Result<Client> {
        let base = http::url(base)
            .context("--url must start with http:// or https://, and name a host")?;
        ensure!(rate >= 0.001, "--rate must be at least 0.001");
        let mut credentials = HeaderMap::new();
        for line in headers {
            let (name, value) = line
                .split_once(':')
                .and_then(|(name, value)| header(name.trim(), value.trim()))
                .context("a --header must have the form 'Name: value'")?;
            credentials.append(name, value);
        }
        Ok(Client {
            agent: http::config(timeout)
                .max_redirects(0)
                .proxy(None)
                .build()
                .into(),
            interval: Duration::from_secs_f64(1.0 / rate),
            next_call: Instant::now(),
            silences: None,
            base,
            credentials,
        })
    }

    /// Whether the user has given this parameter's value, in a header or in the base URL.
    pub fn supplies(&self, parameter: &Parameter) -> bool {
        match parameter.location {
            Location::Header => self.credentials.contains_key(parameter.name.to_lowercase()),
            Location::Cookie => self.credentials.contains_key(header::COOKIE),
            Location::Query => self
                .base
                .query_pairs()
                .any(|(name, _)| name == parameter.name),
            _ => false,
        }
    }

    /// Reads a description. The credentials go along only to the API's own host.
    pub fn download(&self, url: &Url) -> Result<Vec<u8>> {
        let mut request = Request::get(url.as_str()).body(())?;
        if url.origin() == self.base.origin() {
            request.headers_mut().extend(self.credentials.clone());
        }
        let mut response = self.agent.run(request)?;
        ensure!(
            response.status().is_success(),
            "it answered {}",
            response.status()
        );
        Ok(response
            .body_mut()
            .with_config()
            .limit(LONGEST_DESCRIPTION)
            .read_to_vec()?)
    }

    /// `None` if this one call got no answer.
    pub fn send(&mut self, call: &Call) -> Result<Option<Answer>> {
        let mut url = self.base.clone();
        // This encodes `/`, `?` and `#`, and drops `..`, so no path leaves the base.
        url.path_segments_mut()
            .expect("an HTTP URL has a path")
            .pop_if_empty()
            .extend(&call.segments);
        if !call.query.is_empty() {
            url.query_pairs_mut().extend_pairs(&call.query);
        }
        let (mut redirects, mut waits) = (0, 0);
        loop {
            let response = match self.exchange(call, &url) {
                Ok(response) => response,
                Err(error) => {
                    self.silences = self
                        .silences
                        .map(|count| count + 1)
                        .filter(|&count| count < MOST_SILENCES);
                    let down = || anyhow!("cannot reach {}: {error}", http::shown(&self.base));
                    return self.silences.map(|_| None).ok_or_else(down);
                }
            };
            self.silences = Some(0);
            let status = response.status();
            let text = |name| {
                response
                    .headers()
                    .get(name)
                    .and_then(|value| value.to_str().ok())
            };
            if status == StatusCode::TOO_MANY_REQUESTS {
                let wait = text(header::RETRY_AFTER)
                    .and_then(retry_after)
                    .unwrap_or(Duration::from_secs(1 << waits));
                waits += 1;
                if wait > LONGEST_WAIT || waits > MOST_WAITS {
                    bail!(
                        "{} answers 429 Too Many Requests; try later, or a lower --rate",
                        http::shown(&self.base)
                    );
                }
                self.next_call = self.next_call.max(Instant::now() + wait);
                continue;
            }
            let repeats = status.is_redirection()
                && (call.method.is_safe() || matches!(status.as_u16(), 307 | 308));
            let target = text(header::LOCATION).and_then(|location| url.join(location).ok());
            match target.filter(|target| {
                repeats && redirects < MOST_REDIRECTS && self.is_under_base(target)
            }) {
                Some(target) => (url, redirects) = (target, redirects + 1),
                None => {
                    return Ok(Some(Answer {
                        status,
                        body: response.into_body(),
                    }));
                }
            }
        }
    }

    fn is_under_base(&self, url: &Url) -> bool {
        let rest = url
            .path()
            .strip_prefix(self.base.path().trim_end_matches('/'));
        url.origin() == self.base.origin()
            && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    }

    fn exchange(&mut self, call: &Call, url: &Url) -> Result<Response<String>> {
        thread::sleep(self.next_call.saturating_duration_since(Instant::now()));
        self.next_call = Instant::now() + self.interval;
        let mut request = Request::builder()
            .method(&call.method)
            .uri(url.as_str())
            .body(())?;
        request.headers_mut().extend(
            call.headers
                .iter()
                .filter_map(|(name, value)| header(name, value)),
        );
        request.headers_mut().extend(self.credentials.clone());
        // Without a body of its own, a POST would be sent in chunks, which some servers refuse.
        let response = match call.body.is_empty()
            && (call.method.is_safe() || call.method == Method::DELETE)
        {
            true => self.agent.run(request),
            false => self.agent.run(request.map(|()| &call.body)),
        };
        let (head, body) = response?.into_parts();
        let mut bytes = Vec::new();
        // The status is the verdict, even if the body breaks off.
        let _ = body
            .into_reader()
            .take(LONGEST_BODY)
            .read_to_end(&mut bytes);
        Ok(Response::from_parts(
            head,
            String::from_utf8_lossy(&bytes).into(),
        ))
    }
}

fn header(name: &str, value: &str) -> Option<(HeaderName, HeaderValue)> {
    Some((name.parse().ok()?, value.parse().ok()?))
}

/// `Retry-After` gives seconds or a date.
fn retry_after(text: &str) -> Option<Duration> {
    let until = |date: SystemTime| date.duration_since(SystemTime::now()).unwrap_or_default();
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.or_else(|| httpdate::parse_http_date(text).ok().map(until))
}
