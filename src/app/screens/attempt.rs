//! A way into a room that a screen waits on, so that a failure finds the screen as it was.

use futures::FutureExt;
use futures::future::LocalBoxFuture;

use crate::app::{App, Connection, Failure, Parting};
use crate::session::RoomEvent;

#[derive(Default)]
pub struct Attempt {
    opening: Option<LocalBoxFuture<'static, Result<Connection, Failure>>>,
    connection: Option<Box<Connection>>,
}

impl Attempt {
    pub fn begin(
        &mut self,
        app: &mut App,
        opening: LocalBoxFuture<'static, Result<Connection, Failure>>,
    ) {
        self.give_up(app, Parting::Goodbye);
        self.opening = Some(opening);
    }

    pub fn is_under_way(&self) -> bool {
        self.opening.is_some() || self.connection.is_some()
    }

    pub fn connection(&self) -> Option<&Connection> {
        self.connection.as_deref()
    }

    /// Hands over the connection once it `is_in`. After a failure, call [`Attempt::give_up`].
    pub fn poll(
        &mut self,
        is_in: fn(&Connection) -> bool,
    ) -> Result<Option<Box<Connection>>, Failure> {
        if let Some(opened) = self.opening.as_mut().and_then(FutureExt::now_or_never) {
            self.opening = None;
            self.connection = Some(Box::new(opened?));
        }
        for event in self.connection.iter_mut().flat_map(|connection| connection.update()) {
            if let RoomEvent::Closed(cause) = event {
                return Err(cause.into());
            }
        }
        Ok(self.connection.take_if(|connection| is_in(connection)))
    }

    pub fn give_up(&mut self, app: &mut App, parting: Parting) {
        self.opening = None;
        if let Some(mut connection) = self.connection.take() {
            connection.leave(parting);
            app.departures.push(*connection);
        }
    }
}
