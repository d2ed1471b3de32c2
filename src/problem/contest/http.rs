//! Just enough HTTP to take a POST from a browser extension, and none from a web page.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::time::Duration;

use crate::base::error::{Context, Result};
use crate::base::interrupt;
use crate::base::units::Bytes;

pub const LARGEST_BODY: Bytes = Bytes::mib(16);
const LARGEST_HEAD: u64 = 16 * 1024;
const PATIENCE: Duration = Duration::from_secs(3);
const POLL: Duration = Duration::from_millis(20);
const EXTENSION_ORIGINS: [&str; 3] = [
    "chrome-extension://",
    "moz-extension://",
    "safari-web-extension://",
];

/// An HTTP status, and why.
struct Refusal(&'static str, String);

/// Gives each body to `take` until an interrupt, and each reason for a refusal to `complain`.
pub fn serve(
    listener: &TcpListener,
    take: impl Fn(&[u8]) -> Result<(), String> + Sync,
    complain: impl Fn(&str) + Sync,
) -> Result<()> {
    listener.set_nonblocking(true).cannot("listen")?;
    let answer = |mut stream: TcpStream| -> io::Result<()> {
        stream.set_nonblocking(false)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        let taken = read_body(&stream)?
            .and_then(|body| take(&body).map_err(|why| Refusal("400 Bad Request", why)));
        let Refusal(status, why) = taken
            .inspect_err(|refusal| complain(&refusal.1))
            .err()
            .unwrap_or(Refusal("200 OK", String::new()));
        write!(
            stream,
            "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\nX-Content-Type-Options: nosniff\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{why}",
            why.len()
        )?;
        // Closing with a body unread would reset the connection before the answer is seen.
        stream.shutdown(Shutdown::Write)?;
        io::copy(&mut stream.take(4 * LARGEST_BODY.0), &mut io::sink()).map(drop)
    };
    // Browsers open connections that they never use, so none may hold up the next.
    std::thread::scope(|scope| {
        loop {
            interrupt::check()?;
            match listener.accept() {
                Ok((stream, _)) => drop(scope.spawn(|| answer(stream))),
                Err(_) => std::thread::sleep(POLL),
            }
        }
    })
}

fn read_body(mut stream: &TcpStream) -> io::Result<Result<Vec<u8>, Refusal>> {
    let (mut reader, mut head) = (BufReader::new(stream).take(LARGEST_HEAD), Vec::new());
    while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
        if reader.read_until(b'\n', &mut head)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(&head).map_err(io::Error::other)?;
    let length = match admit(&request) {
        Ok(length) => length,
        Err(refusal) => return Ok(Err(refusal)),
    };
    if header(&request, "expect").is_some() {
        stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
    }
    reader.set_limit(length);
    let mut body = Vec::new();
    reader.read_to_end(&mut body)?;
    Ok(Ok(body))
}

fn header(request: &httparse::Request<'_, '_>, name: &str) -> Option<String> {
    let found = request
        .headers
        .iter()
        .find(|header| header.name.eq_ignore_ascii_case(name))?;
    Some(
        String::from_utf8_lossy(found.value)
            .trim()
            .to_ascii_lowercase(),
    )
}

/// The length of the body. A page can reach this port in three ways, and each is shut: by a
/// script, which the browser marks with its origin; by a form, which cannot send JSON's type; and
/// under a name of its own that it has pointed at this machine.
fn admit(request: &httparse::Request<'_, '_>) -> Result<u64, Refusal> {
    let refuse = |status, why: &str| Err(Refusal(status, why.to_owned()));
    let before = |name, mark| {
        header(request, name).map(|value| {
            value
                .split(mark)
                .next()
                .unwrap_or_default()
                .trim()
                .to_owned()
        })
    };
    let is_a_page = |origin: String| {
        !EXTENSION_ORIGINS
            .iter()
            .any(|scheme| origin.starts_with(scheme))
    };
    let is_local =
        before("host", ':').is_some_and(|host| ["localhost", "127.0.0.1"].contains(&&*host));
    if header(request, "origin").is_some_and(is_a_page) || !is_local {
        return refuse(
            "403 Forbidden",
            "it came from a web page, not from the extension",
        );
    } else if request.method != Some("POST") {
        return refuse("405 Method Not Allowed", "only a POST is taken");
    } else if before("content-type", ';').as_deref() != Some("application/json") {
        return refuse(
            "415 Unsupported Media Type",
            "its Content-Type is not application/json",
        );
    }
    match header(request, "content-length").and_then(|length| length.parse().ok()) {
        Some(length) if length <= LARGEST_BODY.0 => Ok(length),
        Some(_) => refuse(
            "413 Content Too Large",
            &format!("it is larger than the limit of {LARGEST_BODY}"),
        ),
        None => refuse("411 Length Required", "it has no Content-Length"),
    }
}
