//! Accepts connections, and drops those that never finish a request.

use std::time::Duration;

use axum::extract::ConnectInfo;
use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

/// For a request's head, which also ends a connection that is kept alive and not used.
pub const REQUEST_TIME: Duration = Duration::from_secs(20);
/// For a download that is never read. A WebSocket has limits of its own.
const CONNECTION_TIME: Duration = Duration::from_secs(10 * 60);

pub async fn serve(mut listener: TcpListener, routes: Router, request_time: Duration) {
    loop {
        // axum's `accept` waits out errors, such as too many open files.
        let (stream, address) = axum::serve::Listener::accept(&mut listener).await;
        // Relayed inputs must not wait to be batched.
        _ = stream.set_nodelay(true);
        let service =
            TowerToHyperService::new(routes.clone().layer(Extension(ConnectInfo(address))));
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(request_time)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades();
        tokio::spawn(tokio::time::timeout(CONNECTION_TIME, connection));
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use super::*;

    #[test]
    fn a_connection_that_never_finishes_its_request_is_closed() {
        let runtime = crate::server::runtime().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = listener.local_addr().unwrap();
        runtime.spawn(serve(listener, Router::new(), Duration::from_millis(100)));
        let client = runtime.spawn_blocking(move || {
            ["", "GET / HTTP/1.1\r\nHost:"].map(|start| {
                let mut stream = std::net::TcpStream::connect(address).unwrap();
                stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
                stream.write_all(start.as_bytes()).unwrap();
                stream.read_to_end(&mut Vec::new()).is_ok()
            })
        });
        assert_eq!(runtime.block_on(client).unwrap(), [true; 2]);
    }
}
