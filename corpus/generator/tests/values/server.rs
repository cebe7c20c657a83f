//! A local HTTP server whose answers a test decides.

use std::io::Cursor;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Instant;

use tiny_http::{Header, Response};

pub type Reply = Response<Cursor<Vec<u8>>>;

#[derive(Clone)]
pub struct Request {
    pub method: String,
    /// The path and query as they were sent.
    pub target: String,
    pub headers: Vec<String>,
    pub body: String,
    pub time: Instant,
}

pub struct Server {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
    listener: Arc<tiny_http::Server>,
}

impl Server {
    pub fn start(mut answer: impl FnMut(&Request) -> Reply + Send + 'static) -> Server {
        let listener = Arc::new(tiny_http::Server::http("127.0.0.1:0").unwrap());
        let server = Server {
            url: format!("http://{}", listener.server_addr()),
            requests: Arc::default(),
            listener: listener.clone(),
        };
        let requests = server.requests.clone();
        thread::spawn(move || {
            for mut incoming in listener.incoming_requests() {
                let request = Request {
                    method: incoming.method().to_string(),
                    target: incoming.url().into(),
                    headers: incoming.headers().iter().map(Header::to_string).collect(),
                    body: std::io::read_to_string(incoming.as_reader()).unwrap(),
                    time: Instant::now(),
                };
                requests.lock().unwrap().push(request.clone());
                // The client may have given up.
                let _ = incoming.respond(answer(&request));
            }
        });
        server
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.listener.unblock();
    }
}

impl Request {
    pub fn query(&self, name: &str) -> Option<String> {
        let (_, query) = self.target.split_once('?')?;
        let mut pairs = url::form_urlencoded::parse(query.as_bytes());
        pairs
            .find(|(key, _)| key == name)
            .map(|(_, value)| value.into())
    }
}

pub fn reply(status: u16, body: &str, headers: &[&str]) -> Reply {
    let reply = Response::from_string(body).with_status_code(status);
    headers.iter().fold(reply, |reply, header| {
        reply.with_header(header.parse::<Header>().unwrap())
    })
}

/// A port on this machine that was free a moment ago.
pub fn free_address() -> String {
    std::net::TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .to_string()
}
