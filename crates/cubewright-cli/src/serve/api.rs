//! The handlers under `/api/v1`.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::sync::{Arc, LazyLock};
use std::task::Poll;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, HttpBody};
use axum::extract::{Request, State};
use axum::http::{Method, StatusCode, Uri, header};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use cubewright::request::{self, Context, Reply, Route, keys_of};
use cubewright::{Error, ErrorKind, Progress, Solver};
use futures_util::{StreamExt, stream};
use serde_json::json;
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio::time::timeout;

use super::connections::SILENCE;
use super::failure::{self, Failure};
use super::jobs::{Jobs, Turn, busy};
use super::{Limits, openapi};
use crate::commands::first_word;
use crate::status::usage;

/// How long a body may take to arrive.
const UPLOAD: Duration = Duration::from_secs(30);

type Shared = State<Arc<Jobs>>;

pub fn router(jobs: Arc<Jobs>) -> Router {
    static OPENAPI: LazyLock<String> = LazyLock::new(|| openapi::document().to_string());
    let names = Route::all().iter().flat_map(|route| [first_word(route), route.name()]);
    let commands = BTreeSet::from_iter(names).into_iter().fold(Router::new(), |router, name| {
        router.route(&openapi::path(name), post(move |jobs, request| command(name, jobs, request)))
    });
    commands
        .route("/api/v1/stop", post(stop))
        .route("/api/v1/health", get(health))
        .route("/api/v1/openapi.json", get(async || failure::json(OPENAPI.as_str())))
        .method_not_allowed_fallback(async |method: Method, uri: Uri| {
            let message = format!("{} does not take {method}", uri.path());
            Failure::new(StatusCode::METHOD_NOT_ALLOWED, ErrorKind::Usage, message)
        })
        .with_state(jobs)
}

pub async fn unknown(uri: Uri) -> Failure {
    let message = format!("there is no {:.80}: /api/v1/openapi.json lists the routes", uri.path());
    Failure::new(StatusCode::NOT_FOUND, ErrorKind::Usage, message)
}

async fn health(State(jobs): Shared) -> Response {
    let Limits { body, size, time, searches, .. } = jobs.limits;
    let limits = json!({
        "body": body, "size": size, "moves": Limits::MOVES, "seconds": time.as_secs_f64(),
        "searches": searches, "memory": jobs.limits.budget(),
    });
    let health = json!({
        "status": "ok", "version": env!("CARGO_PKG_VERSION"), "ready": jobs.is_ready(),
        "searches": jobs.count(), "limits": limits,
    });
    failure::json(health.to_string())
}

async fn stop(State(jobs): Shared, body: Body) -> Result<Response, Failure> {
    let keys = keys_of(&read(body, 1 << 10, &jobs).await?.bytes)?;
    let id = keys.get("id").and_then(|id| u64::from_str_radix(id.as_str()?, 16).ok());
    let id = id.ok_or_else(|| usage("stop needs the id of a started event"))?;
    Ok(failure::json(json!({ "stopped": jobs.stop(id) }).to_string()))
}

/// A request's body, with its share of the memory for bodies.
struct Upload {
    bytes: Vec<u8>,
    room: Vec<OwnedSemaphorePermit>,
}

impl Upload {
    /// The body with more bytes, if there is room for them.
    fn with(mut self, chunk: &[u8], jobs: &Jobs) -> Option<Self> {
        self.bytes.extend_from_slice(chunk);
        while self.room.len() < self.bytes.len() / Jobs::BODY_PART {
            self.room.push(jobs.bodies.clone().try_acquire_owned().ok()?);
        }
        Some(self)
    }

    /// About the most memory that reading it takes: a few copies, and a JSON value for each item.
    fn cost(&self) -> u64 {
        let items = self.bytes.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
        6 * self.bytes.len() as u64 + 160 * items as u64
    }
}

async fn read(body: Body, limit: usize, jobs: &Jobs) -> Result<Upload, Failure> {
    let late =
        |_| Failure::new(StatusCode::REQUEST_TIMEOUT, ErrorKind::Limit, "the body came too slowly");
    let reading = async {
        // A client that is cut off while it sends may never see why, so a body that is not far
        // over the limit is read to its end.
        let most = limit.saturating_mul(16).max(1 << 26);
        let is_hopeless = body.size_hint().lower() > most as u64;
        let (mut chunks, mut length) = (body.into_data_stream(), 0);
        let mut upload = Some(Upload { bytes: Vec::new(), room: Vec::new() });
        while !is_hopeless && length <= most {
            let Some(chunk) = timeout(SILENCE, chunks.next()).await.map_err(late)? else {
                if length > limit {
                    break;
                }
                return upload.ok_or_else(busy);
            };
            let chunk = chunk.map_err(|_| usage("the body was cut short"))?;
            length += chunk.len();
            upload = upload.filter(|_| length <= limit).and_then(|own| own.with(&chunk, jobs));
        }
        let message = format!("the body is over the limit of {limit} bytes");
        Err(Error::new(ErrorKind::Limit, message).into())
    };
    timeout(UPLOAD, reading).await.map_err(late)?
}

/// Runs a request to a route, or to a group such as `alg` with an `action` among its keys.
fn call(
    (name, body): (&str, Upload),
    limits: Limits,
    turn: &Turn,
    listener: impl Fn(Progress<'_>) + Send + Sync + 'static,
) -> Result<Reply, Error> {
    let mut keys = keys_of(&body.bytes)?;
    drop(body);
    let route = Route::at(name, &mut keys)?;
    let solver = Solver::new().threads(limits.threads).threads_per_cube(turn.threads);
    let solver = solver.memory(limits.memory).cancel(turn.cancel.clone()).on_progress(listener);
    route.request(keys)?.reply(&Context::new(solver).limits(
        limits.size,
        Limits::MOVES,
        limits.time,
    ))
}

async fn command(
    name: &'static str,
    State(jobs): Shared,
    request: Request,
) -> Result<Response, Failure> {
    let accepted = request.headers().get(header::ACCEPT).and_then(|value| value.to_str().ok());
    let wants_events = accepted.is_some_and(|types| types.contains("text/event-stream"));
    let limits = jobs.limits;
    let body = read(request.into_body(), limits.body, &jobs).await?;
    if wants_events {
        return events(name, jobs, body).await;
    }
    Ok(match jobs.run(body.cost(), move |turn| call((name, body), limits, turn, |_| {})).await? {
        Reply::File(media, bytes) => ([(header::CONTENT_TYPE, media)], bytes).into_response(),
        reply => failure::json(reply.into_json()),
    })
}

fn event(name: &str, data: impl ToString) -> Event {
    Event::default().event(name).data(data.to_string())
}

/// Answers with a stream: `started`, then progress, and last a `result` or an `error`.
async fn events(name: &'static str, jobs: Arc<Jobs>, body: Upload) -> Result<Response, Failure> {
    let ((sender, mut news), limits, cost) = (mpsc::channel(256), jobs.limits, body.cost());
    let work = move |turn: &Turn| {
        // A client that reads slowly misses some progress, but never the result.
        let send = move |event| drop(sender.try_send(event));
        send(event("started", json!({ "id": format!("{:x}", turn.id) })));
        call((name, body), limits, turn, request::events(move |name, data| send(event(name, data))))
    };
    let mut end = Box::pin(jobs.run(cost, work));
    let (mut first, mut ended) = (None, None);
    tokio::select! {
        biased;
        Some(started) = news.recv() => first = Some(started),
        result = &mut end => ended = Some(if news.is_empty() { Ok(result?) } else { result }),
    }
    // The job is watched all along, for its time limit. Dropping the stream cancels it.
    let mut is_over = false;
    let rest = stream::poll_fn(move |context| {
        if ended.is_none()
            && !is_over
            && let Poll::Ready(result) = end.as_mut().poll(context)
        {
            ended = Some(result);
        }
        match news.poll_recv(context) {
            _ if is_over => Poll::Ready(None),
            Poll::Ready(Some(progress)) => Poll::Ready(Some(progress)),
            _ => ended.take().map_or(Poll::Pending, |result| {
                is_over = true;
                Poll::Ready(Some(match result {
                    Ok(reply) => event("result", Reply::into_json(reply)),
                    Err(failure) => event("error", Failure::json(&failure)),
                }))
            }),
        }
    });
    let all = stream::iter(first).chain(rest);
    Ok(Sse::new(all.map(Ok::<_, Infallible>)).keep_alive(KeepAlive::default()).into_response())
}
