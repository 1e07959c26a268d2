//! The server's figures, for Prometheus. None of them tells a code, a name or an address.

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::{Registry, Unit};

use super::room_router::RoomRouter;
use crate::session::link::signal::Refusal;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub struct Metrics {
    registry: Registry,
    rooms: Gauge,
    players: Gauge,
    pub relayed_bytes: Counter,
    refusals: Family<[(&'static str, String); 1], Counter>,
}

impl Default for Metrics {
    fn default() -> Self {
        let (rooms, players, relayed_bytes, refusals) = Default::default();
        let registry = Registry::with_prefix("cubecade");
        let mut metrics = Self { registry, rooms, players, relayed_bytes, refusals };
        let Self { registry, rooms, players, relayed_bytes, refusals } = &mut metrics;
        registry.register("rooms", "Open rooms", rooms.clone());
        registry.register("players", "People in rooms, with spectators", players.clone());
        let help = "What was passed on for players who have no direct path";
        registry.register_with_unit("relayed", help, Unit::Bytes, relayed_bytes.clone());
        registry.register("refusals", "Connections that were refused or ended", refusals.clone());
        metrics
    }
}

impl Metrics {
    pub fn count_refusal(&self, refusal: Refusal) {
        self.refusals.get_or_create(&[("cause", format!("{refusal:?}"))]).inc();
    }
}

pub async fn page(State(router): State<RoomRouter>) -> impl IntoResponse {
    let (metrics, rooms) = (&router.metrics, &router.state().rooms);
    metrics.rooms.set(rooms.count() as i64);
    metrics.players.set(rooms.member_count() as i64);
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &metrics.registry)
        .expect("writing to a string cannot fail");
    ([(header::CONTENT_TYPE, OPEN_METRICS)], text)
}
