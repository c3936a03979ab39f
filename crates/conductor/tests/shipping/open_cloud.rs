//! Open Cloud on loopback, after `reference/cloud/openapi.json` in Roblox's documentation. Downloads
//! come from a second server, as they do from another host. The benchmarks use this too.

use std::{
    collections::{BTreeMap, VecDeque},
    io::{self, BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
};

use flate2::{Compression, write::GzEncoder};
use serde_json::{Value, json};

pub const KEY: &str = "mock-key-3f9a";
pub const UNIVERSE: u64 = 10;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Route {
    Versions,
    Locate,
    File,
    Upload,
    Restart,
}

/// What happens to one request, instead of or beside the usual.
#[derive(Clone)]
pub enum Event {
    Usual,
    /// With extra header lines.
    Status(u16, String),
    /// The body is not stored, and no reply comes.
    Stall,
    /// The upload is stored, and no reply comes.
    StoreAndStall,
    /// Just before, a builder saves this place.
    BuilderSaves(u64),
}

#[derive(Default)]
pub struct State {
    /// By place: each version, and whether it was published.
    pub places: BTreeMap<u64, Vec<(Vec<u8>, bool)>>,
    /// Each is for the next request on its route.
    pub events: VecDeque<(Route, Event)>,
    pub requests: Vec<Route>,
    pub restarts: Vec<Value>,
    /// Lists versions oldest first, two to a page, in an object.
    pub is_paged: bool,
    /// What [`Event::BuilderSaves`] stores.
    pub builders_place: Vec<u8>,
    pub key_reached_files: bool,
    pub files_url: String,
}

/// The API's address, and what it holds.
pub fn start() -> (String, Arc<Mutex<State>>) {
    let state = Arc::new(Mutex::new(State::default()));
    let files_url = serve(&state);
    state.lock().unwrap().files_url = files_url;
    (serve(&state), state)
}

fn serve(state: &Arc<Mutex<State>>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let state = state.clone();
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let state = state.clone();
            thread::spawn(move || answer(&stream, &state));
        }
    });
    url
}

fn answer(mut stream: &TcpStream, shared: &Mutex<State>) -> io::Result<()> {
    let mut reader = BufReader::new(stream);
    let head: Vec<String> = (reader.by_ref().lines().map_while(Result::ok))
        .take_while(|line| !line.is_empty())
        .collect();
    let header = |name: &str| {
        head.iter()
            .find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    };
    let words: Vec<&str> = head[0].split(' ').collect();
    let (path, query) = words[1].split_once('?').unwrap_or((words[1], ""));
    let parts: Vec<&str> = path.split(['/', ':']).skip(1).collect();
    let (route, numbers) = match (words[0], &parts[..]) {
        ("GET", ["assets", "v1", "assets", place, "versions"]) => (Route::Versions, [place, place]),
        (
            "GET",
            [
                "asset-delivery-api",
                "v1",
                "assetId",
                place,
                "version",
                version,
            ],
        ) => (Route::Locate, [place, version]),
        ("GET", ["files", place, version]) => (Route::File, [place, version]),
        ("POST", ["universes", "v1", universe, "places", place, "versions"]) => {
            (Route::Upload, [place, universe])
        }
        ("POST", ["cloud", "v2", "universes", universe, "restartServers"]) => {
            (Route::Restart, [universe, universe])
        }
        _ => panic!("no such endpoint: {}", head[0]),
    };
    let [place, number] = numbers.map(|it| it.parse::<u64>().unwrap());

    let mut state = shared.lock().unwrap();
    state.requests.push(route);
    state.key_reached_files |= route == Route::File && head.iter().any(|line| line.contains(KEY));
    let planned = state.events.iter().position(|it| it.0 == route);
    let event = planned
        .and_then(|at| state.events.remove(at))
        .map_or(Event::Usual, |it| it.1);
    let mut body = vec![0; header("content-length").map_or(0, |it| it.parse().unwrap())];
    if !matches!(event, Event::Stall) {
        reader.read_exact(&mut body)?;
    }
    if let Event::BuilderSaves(place) = event {
        let version = (state.builders_place.clone(), false);
        state.places.get_mut(&place).unwrap().push(version);
    }
    let (status, extra, reply) = match &event {
        Event::Stall => (0, "", Vec::new()),
        Event::Status(status, extra) => (
            *status,
            &**extra,
            format!("reply {status} to {KEY}").into_bytes(),
        ),
        _ if route != Route::File && header("x-api-key") != Some(KEY) => {
            (401, "", b"Invalid API Key".to_vec())
        }
        _ if route != Route::Restart && !state.places.contains_key(&place) => (404, "", Vec::new()),
        _ if route == Route::Upload && number != UNIVERSE => (409, "", Vec::new()),
        _ if route == Route::Upload
            && header("content-type") != Some("application/octet-stream") =>
        {
            (400, "", Vec::new())
        }
        _ if route == Route::File => (
            200,
            "content-encoding: gzip\r\n",
            gzip(&state.places[&place][number as usize - 1].0),
        ),
        _ => (
            200,
            "",
            state
                .reply(route, place, number, query, body)
                .to_string()
                .into_bytes(),
        ),
    };
    drop(state);
    if matches!(event, Event::Stall | Event::StoreAndStall) {
        // Until the client gives up.
        return io::copy(&mut reader, &mut io::sink()).map(drop);
    }
    let length = reply.len();
    write!(
        stream,
        "HTTP/1.1 {status} Mock\r\n{extra}content-length: {length}\r\nconnection: close\r\n\r\n"
    )?;
    stream.write_all(&reply)
}

impl State {
    fn reply(
        &mut self,
        route: Route,
        place: u64,
        number: u64,
        query: &str,
        body: Vec<u8>,
    ) -> Value {
        match route {
            Route::Locate => {
                json!({ "location": format!("{}/files/{place}/{number}", self.files_url) })
            }
            Route::Upload => {
                assert!(["versionType=Saved", "versionType=Published"].contains(&query));
                let versions = self.places.get_mut(&place).unwrap();
                versions.push((body, query.ends_with("Published")));
                json!({ "versionNumber": versions.len() })
            }
            Route::Restart => {
                self.restarts.push(serde_json::from_slice(&body).unwrap());
                json!({})
            }
            _ => {
                let listed = self.places[&place].iter().zip(1..).map(|((_, published), version)| {
                    json!({ "path": format!("assets/{place}/versions/{version}"), "published": published })
                });
                let listed: Vec<_> = listed.collect();
                if !self.is_paged {
                    return listed.into_iter().rev().collect();
                }
                let start = query
                    .split_once("pageToken=")
                    .map_or(0, |it| it.1.parse().unwrap());
                let end = listed.len().min(start + 2);
                let token = if end < listed.len() {
                    end.to_string()
                } else {
                    String::new()
                };
                json!({ "assetVersions": listed[start..end], "nextPageToken": token })
            }
        }
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
