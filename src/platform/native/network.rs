//! Background threads and sockets.

use std::sync::{Arc, LazyLock, Once};

use async_tungstenite::smol::connect_async_with_tls_connector_and_config;
use async_tungstenite::stream::Stream;
use async_tungstenite::tungstenite::protocol::WebSocketConfig;
use async_tungstenite::tungstenite::{Error, Message};
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender};
use futures::{StreamExt, TryStreamExt, future};
use futures_rustls::TlsConnector;
use futures_rustls::rustls::crypto::ring;
use futures_rustls::rustls::{ClientConfig, RootCertStore};

use crate::platform::{Frame, Task, WebSocketEvent};
use crate::sim::plain_text;

const THREAD_NAME: &str = "cubecade-network";
const MAX_MESSAGE_BYTES: usize = 256 * 1024;
const MAX_CAUSE_CHARS: usize = 200;

/// Runs `work` on a thread, as macroquad's executor cannot be woken.
pub fn spawn(work: impl Future<Output = ()> + Send + 'static) -> Task {
    static HOOK: Once = Once::new();
    HOOK.call_once(log_network_panics);
    let (task, work) = Task::wrap(work);
    let thread = std::thread::Builder::new().name(THREAD_NAME.to_owned());
    // If no thread can be had, the work is dropped and its channels report that they are closed.
    _ = thread.spawn(|| futures::executor::block_on(work));
    task
}

/// matchbox panics on a bad offer or a machine with no route. That ends only its own thread and
/// the program goes on, so it is logged in one line that does not look like a crash.
fn log_network_panics() {
    let default_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if std::thread::current().name() == Some(THREAD_NAME) {
            super::warn(&failure_line(panic.payload_as_str().unwrap_or("no cause was given")));
        } else {
            default_hook(panic);
        }
    }));
}

/// The cause may quote a peer's text, or the panic of another task.
fn failure_line(cause: &str) -> String {
    let cause = plain_text(&cause.replace('\n', " "), MAX_CAUSE_CHARS);
    format!("A network connection failed: {}", cause.replace("panicked", "failed"))
}

/// Trusts Mozilla's roots, some of which Windows fetches only for its own programs, and the
/// system's, where a group's own server may have its certificate.
#[allow(deprecated, reason = "WebRTC brings ring already, and it needs only a C compiler")]
static TLS: LazyLock<TlsConnector> = LazyLock::new(|| {
    let mut roots = RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.to_vec() };
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    let config = ClientConfig::builder_with_provider(ring::default_provider().into())
        .with_safe_default_protocol_versions()
        .expect("ring has them all");
    Arc::new(config.with_root_certificates(roots).with_no_client_auth()).into()
});

pub async fn run_websocket(
    url: &str,
    outgoing: UnboundedReceiver<Frame>,
    incoming: &UnboundedSender<WebSocketEvent>,
) -> Result<(), String> {
    let config = WebSocketConfig::default().max_message_size(Some(MAX_MESSAGE_BYTES));
    let tls = url.starts_with("wss:").then(|| TLS.clone());
    let connecting = connect_async_with_tls_connector_and_config(url, tls, Some(config));
    let socket = connecting.await.map_err(describe)?.0;
    // Relayed inputs must not wait to be batched.
    _ = match socket.get_ref() {
        Stream::Plain(tcp) => tcp.set_nodelay(true),
        Stream::Tls(tls) => tls.get_ref().0.set_nodelay(true),
    };
    let (sink, stream) = StreamExt::split(socket);
    let messages = outgoing.map(|frame| match frame {
        Frame::Text(text) => Ok(Message::text(text)),
        Frame::Binary(bytes) => Ok(Message::binary(bytes)),
    });
    let sending = messages.forward(sink);
    let receiving = stream.try_for_each(|message| {
        let frame = match message {
            Message::Text(text) => Frame::Text(text.to_string()),
            Message::Binary(bytes) => Frame::Binary(bytes.into()),
            _ => return future::ok(()),
        };
        _ = incoming.unbounded_send(WebSocketEvent::Received(frame));
        future::ok(())
    });
    future::select(sending, receiving).await.factor_first().0.map_err(describe)
}

fn describe(error: Error) -> String {
    match error {
        Error::Io(error) if error.kind() == std::io::ErrorKind::ConnectionRefused => {
            "nothing is listening there".to_owned()
        }
        Error::Io(error) => error.to_string(),
        // A proxy or a tunnel answers so for a server that has gone.
        Error::Http(answer) if answer.status().is_server_error() => {
            format!("it is not running (HTTP {})", answer.status().as_u16())
        }
        Error::Http(answer) => format!("it is no room server (HTTP {})", answer.status()),
        other => other.to_string(),
    }
}

pub fn has_webrtc() -> bool {
    true
}

/// On a desktop matchbox closes its own connections, so they need no label.
pub fn label_peer_connection() -> Option<String> {
    None
}

pub fn close_peer_connection(_label: &str) {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_is_one_plain_bounded_line() {
        let line = failure_line("task 3 panicked:\nbad\u{1b} offer");
        assert_eq!(line, "A network connection failed: task 3 failed: bad offer");
        assert!(failure_line(&"x".repeat(9999)).len() < 2 * MAX_CAUSE_CHARS);
    }
}
