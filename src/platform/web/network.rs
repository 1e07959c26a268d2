//! Background work and sockets.

use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender};
use futures::{StreamExt, TryFutureExt, future};
use wasm_bindgen::prelude::*;
use ws_stream_wasm::{WsMessage, WsMeta};

use crate::platform::{Frame, Task, WebSocketEvent};

#[wasm_bindgen(js_namespace = cubecadeWebRtc)]
extern "C" {
    #[wasm_bindgen(js_name = isAvailable)]
    pub fn has_webrtc() -> bool;
    /// To go among a new connection's ICE servers, which is all that matchbox passes on.
    #[wasm_bindgen(js_name = label)]
    pub fn label_peer_connection() -> Option<String>;
    #[wasm_bindgen(js_name = close)]
    pub fn close_peer_connection(label: &str);
}

/// Runs `work` on the page's event loop, as macroquad's executor cannot be woken.
pub fn spawn(work: impl Future<Output = ()> + 'static) -> Task {
    let (task, work) = Task::wrap(work);
    wasm_bindgen_futures::spawn_local(work);
    task
}

pub async fn run_websocket(
    url: &str,
    outgoing: UnboundedReceiver<Frame>,
    incoming: &UnboundedSender<WebSocketEvent>,
) -> Result<(), String> {
    let is_secure_page = super::page_url().is_some_and(|page| page.starts_with("https:"));
    // A browser does not tell a page why a connection failed.
    let cause = if is_secure_page && url.starts_with("ws:") {
        "an https page can only use an https server. If you have a link, open it in a new tab"
    } else {
        "it does not answer"
    };
    let (_meta, socket) = WsMeta::connect(url, None).await.map_err(|_| cause)?;
    let (sink, stream) = socket.split();
    let messages = outgoing.map(|frame| match frame {
        Frame::Text(text) => Ok(WsMessage::Text(text)),
        Frame::Binary(bytes) => Ok(WsMessage::Binary(bytes)),
    });
    let sending = messages.forward(sink).unwrap_or_else(drop);
    let receiving = stream.for_each(|message| {
        _ = incoming.unbounded_send(WebSocketEvent::Received(match message {
            WsMessage::Text(text) => Frame::Text(text),
            WsMessage::Binary(bytes) => Frame::Binary(bytes),
        }));
        future::ready(())
    });
    future::select(sending, receiving).await;
    Ok(())
}
