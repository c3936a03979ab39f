//! The only code that holds the API key: where it may go, and how a request is sent and repeated.

use std::{
    error::Error,
    io::Read,
    net::IpAddr,
    thread,
    time::{Duration, SystemTime},
};

use conductor_project::limits::FILE_SIZE;
use reqwest::{
    Method, Url,
    blocking::{Client, RequestBuilder},
    header::{HeaderValue, RETRY_AFTER},
    redirect::Policy,
};

use super::causes::Call;
use crate::Refusal;

pub const BASE_URL: &str = "https://apis.roblox.com";

const ATTEMPTS: u32 = 4;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
/// Roblox's limits are by the minute.
const LONGEST_PAUSE: Duration = Duration::from_secs(120);
const CONNECT_TIME: Duration = Duration::from_secs(20);
/// Characters of a reply that are shown.
const REPLY_SHOWN: usize = 600;

/// Shows one line until the next.
pub type Progress = fn(&str);

pub struct Cloud {
    base: Url,
    key: String,
    /// It follows no redirect, which would carry the key to another host.
    api: Client,
    downloads: Client,
    timeout: Duration,
    pub(crate) progress: Progress,
}

pub(super) enum Failure {
    Status {
        code: u16,
        reply: Vec<u8>,
        wait: Option<Duration>,
    },
    /// Nothing was sent.
    Unreachable(String),
    Interrupted(String),
}

impl Cloud {
    /// `timeout` is for each request as a whole. Nothing is sent yet.
    pub fn new(
        base: &str,
        key: &str,
        timeout: Duration,
        progress: Progress,
    ) -> Result<Self, Refusal> {
        let is_safe =
            |url: &Url| url.scheme() == "https" || (url.scheme() == "http" && is_loopback(url));
        let base = Url::parse(base).ok().filter(is_safe).ok_or_else(|| {
            let message =
                "CONDUCTOR_OPEN_CLOUD_URL is neither an https URL nor an http one on this machine";
            Refusal::new(message, "correct it, or unset it to use Roblox")
        })?;
        let key = key.trim().to_owned();
        if key.is_empty() || !key.bytes().all(|byte| byte.is_ascii_graphic()) {
            let fault = if key.is_empty() {
                "is not set"
            } else {
                "holds characters that no key has"
            };
            let help = "create a key at https://create.roblox.com/dashboard/credentials with the scopes \
                asset:read, legacy-asset:manage and universe-places:write, and put it in that variable";
            return Err(Refusal::new(format!("ROBLOX_API_KEY {fault}"), help));
        }
        let client = |redirects| {
            let builder = Client::builder()
                .user_agent(concat!("conductor/", env!("CARGO_PKG_VERSION")))
                .connect_timeout(CONNECT_TIME)
                .referer(false)
                .redirect(redirects);
            let builder = if is_loopback(&base) {
                builder.no_proxy()
            } else {
                builder
            };
            (builder.build())
                .map_err(|error| Refusal::new(described(error), "check the proxy settings"))
        };
        Ok(Self {
            api: client(Policy::none())?,
            downloads: client(Policy::default())?,
            base,
            key,
            timeout,
            progress,
        })
    }

    pub(super) fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let mut key = HeaderValue::from_str(&self.key).expect("the key is printable");
        key.set_sensitive(true);
        let url = format!("{}{path}", self.base.as_str().trim_end_matches('/'));
        self.api.request(method, url).header("x-api-key", key)
    }

    pub(super) fn download_url(&self, location: &str) -> Option<Url> {
        let is_safe =
            |url: &Url| url.scheme() == "https" || (is_loopback(url) && is_loopback(&self.base));
        Url::parse(location).ok().filter(is_safe)
    }

    pub(super) fn keyless_request(&self, url: Url) -> RequestBuilder {
        self.downloads.get(url)
    }

    pub(super) fn send(&self, request: RequestBuilder) -> Result<Vec<u8>, Failure> {
        let response =
            request
                .timeout(self.timeout)
                .send()
                .map_err(|error| match error.is_connect() {
                    true => Failure::Unreachable(described(error)),
                    false => Failure::Interrupted(described(error)),
                })?;
        let status = response.status();
        let wait = response
            .headers()
            .get(RETRY_AFTER)
            .and_then(|it| time_until(it.to_str().ok()?));
        let reply = read_all(response, FILE_SIZE);
        match status.is_success() {
            true => reply,
            false => Err(Failure::Status {
                code: status.as_u16(),
                reply: reply.unwrap_or_default(),
                wait,
            }),
        }
    }

    /// For a request that does no harm twice.
    pub(super) fn repeat<T>(
        &self,
        call: Call,
        once: impl Fn() -> Result<T, Failure>,
    ) -> Result<T, Refusal> {
        let mut attempt = 0;
        loop {
            attempt += 1;
            let failure = match once() {
                Ok(reply) => return Ok(reply),
                Err(failure) => failure,
            };
            let wait = match failure {
                Failure::Status {
                    code: 429 | 500..,
                    wait,
                    ..
                } => Some(wait.unwrap_or_default()),
                Failure::Status { .. } => None,
                _ => Some(Duration::ZERO),
            };
            if !wait.is_some_and(|wait| self.pause(attempt, wait)) {
                return Err(self.refusal(call, &failure));
            }
        }
    }

    /// Waits before another attempt, for at least as long as Roblox `asked`, unless it is time to
    /// give up.
    pub(crate) fn pause(&self, attempt: u32, asked: Duration) -> bool {
        let pause = asked.max(FIRST_PAUSE * 2u32.pow(attempt - 1));
        let goes_on = attempt < ATTEMPTS && pause <= LONGEST_PAUSE;
        if goes_on {
            (self.progress)(&format!(
                "Trying again in {:.0} s",
                pause.as_secs_f64().ceil()
            ));
            thread::sleep(pause);
        }
        goes_on
    }

    pub(super) fn refusal(&self, call: Call, failure: &Failure) -> Refusal {
        match failure {
            Failure::Status { code, reply, wait } => {
                let wait = wait.map(|wait| format!(" (retry after {} s)", wait.as_secs()));
                let (wait, reply) = (wait.unwrap_or_default(), self.shown(reply));
                let message = format!(
                    "cannot {}: Roblox replied {code}{wait}: {reply}",
                    call.purpose()
                );
                Refusal::new(message, call.likely_cause(*code))
            }
            Failure::Unreachable(cause) | Failure::Interrupted(cause) => Refusal::new(
                format!(
                    "cannot {}: {}",
                    call.purpose(),
                    self.shown(cause.as_bytes())
                ),
                "check the network and https://status.roblox.com; on a slow line, raise --timeout",
            ),
        }
    }

    pub(super) fn unexpected(&self, call: Call, reply: &[u8]) -> Refusal {
        let message = format!(
            "cannot {}: Roblox's reply is not as documented: {}",
            call.purpose(),
            self.shown(reply)
        );
        Refusal::new(message, call.likely_cause(403))
    }

    /// A server may repeat what it was sent.
    fn shown(&self, reply: &[u8]) -> String {
        let text = String::from_utf8_lossy(reply).replace(&self.key, "<the key>");
        match text.trim() {
            "" => "(nothing)".to_owned(),
            text => text.chars().take(REPLY_SHOWN).collect(),
        }
    }
}

pub(super) fn read_all(source: impl Read, limit: u64) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    match source.take(limit + 1).read_to_end(&mut bytes) {
        Ok(count) if count as u64 <= limit => Ok(bytes),
        Ok(_) => Err(Failure::Interrupted(format!(
            "the reply is over {} MiB",
            limit >> 20
        ))),
        Err(error) => Err(Failure::Interrupted(format!(
            "the reply broke off ({})",
            error.kind()
        ))),
    }
}

fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost"
        || host
            .parse()
            .is_ok_and(|address: IpAddr| address.is_loopback())
}

/// Without the URL, which for a download is itself a credential.
fn described(error: reqwest::Error) -> String {
    if error.is_timeout() {
        return "the request timed out".to_owned();
    }
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn Error), |error| (*error).source());
    causes.last().map(ToString::to_string).unwrap_or_default()
}

/// `retry-after` gives seconds or a date.
fn time_until(value: &str) -> Option<Duration> {
    if let Ok(seconds) = value.trim().parse() {
        return Duration::try_from_secs_f64(seconds).ok();
    }
    let date = chrono::DateTime::parse_from_rfc2822(value).ok()?;
    let date = SystemTime::UNIX_EPOCH + Duration::from_secs(date.timestamp().try_into().ok()?);
    date.duration_since(SystemTime::now()).ok()
}
