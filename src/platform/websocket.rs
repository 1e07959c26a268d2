//! A WebSocket that a frame loop can poll.

use futures::channel::mpsc::{self, UnboundedReceiver, UnboundedSender};

use super::{Task, host};

pub enum Frame {
    Text(String),
    Binary(Vec<u8>),
}

pub enum WebSocketEvent {
    Received(Frame),
    /// The last event, with the cause.
    Closed(String),
}

pub struct WebSocket {
    outgoing: UnboundedSender<Frame>,
    incoming: UnboundedReceiver<WebSocketEvent>,
    _task: Task,
}

impl WebSocket {
    pub fn open(url: String) -> Self {
        let (outgoing, to_send) = mpsc::unbounded();
        let (received, incoming) = mpsc::unbounded();
        let task = host::spawn(async move {
            let ending = host::run_websocket(&url, to_send, &received).await;
            let cause = ending.err().unwrap_or_else(|| "it closed the connection".to_owned());
            _ = received.unbounded_send(WebSocketEvent::Closed(cause));
        });
        Self { outgoing, incoming, _task: task }
    }

    pub fn send(&mut self, frame: Frame) {
        _ = self.outgoing.unbounded_send(frame);
    }

    pub fn receive(&mut self) -> Option<WebSocketEvent> {
        self.incoming.try_recv().ok()
    }
}
